import { createParser, type EventSourceMessage } from "eventsource-parser";
import { ConnectionError } from "../errors.ts";
import type { ApiRequest } from "./api-request.ts";
import { toError } from "./to-error.ts";
import type { Answer, Transport } from "./transport.ts";

export async function* streamEvents(
  transport: Transport,
  unkeyed: ApiRequest,
  flatEvents: string[],
): AsyncGenerator<object, void> {
  const request = transport.withKey(unkeyed);
  const { idempotencyKey, signal } = request.options;
  const answer = await transport.send(request, "text/event-stream", (opened) => opened);
  try {
    for await (const { event: type = "message", data } of readMessages(answer)) {
      signal?.throwIfAborted();
      if (type === "error") throw toError(data, { idempotencyKey });
      const value = JSON.parse(data);
      yield flatEvents.includes(type) ? { type, ...value } : { type, [type]: value };
      if (type === "result") return;
    }
    throw new ConnectionError("The stream ended before its result.", {
      code: "CONNECTION_FAILED",
      idempotencyKey,
    });
  } catch (error) {
    const maxRetries = transport.retriesOf(request) - 1;
    if (!(error instanceof ConnectionError) || maxRetries < 0) throw error;
    // The server went on without us. The same key gets the result, which holds all that the lost events did.
    const result = await transport.json({ ...request, options: { ...request.options, maxRetries } });
    yield { type: "result", result };
  }
}

async function* readMessages({ response, attempt }: Answer): AsyncGenerator<EventSourceMessage, void> {
  if (!response.body || !response.headers.get("content-type")?.includes("text/event-stream"))
    throw toError(await attempt.wait(() => response.text()), { status: response.status });
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  const messages: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => messages.push(message) });
  try {
    for (;;) {
      const { done, value } = await attempt.wait(() => reader.read());
      if (done) return;
      parser.feed(decoder.decode(value, { stream: true }));
      yield* messages.splice(0);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}
