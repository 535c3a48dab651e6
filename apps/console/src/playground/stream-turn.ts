import type { Item } from "@patchbay/definitions";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { send } from "../api/send.ts";

interface TurnListener {
  onDelta: (text: string) => void;
  onItem: (item: Item) => void;
}

/** Sends a message, and settles when the agent's turn is over. */
export async function streamTurn(
  callId: string,
  message: { text: string; message_id: string },
  { onDelta, onItem }: TurnListener,
): Promise<void> {
  const response = await send(`/v1/calls/${encodeURIComponent(callId)}/messages`, {
    method: "POST",
    headers: { Accept: "text/event-stream", "Content-Type": "application/json" },
    body: JSON.stringify(message),
  });
  if (!response.ok || !response.body) throw toError(await response.json());
  const reader = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const data: unknown = JSON.parse(next.value.data);
    if (next.value.event === "delta") onDelta((data as { text: string }).text);
    if (next.value.event === "item") onItem(data as Item);
    if (next.value.event === "error") throw toError(data);
    if (next.value.event === "result") return;
  }
  throw new Error("The connection was lost before the agent had finished.");
}

function toError(body: unknown): Error {
  return new Error((body as { message: string }).message);
}
