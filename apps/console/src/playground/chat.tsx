import type { Call, Item } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { queryClient } from "../api/query-client.ts";
import { randomId } from "../lib/random-id.ts";
import { Notice } from "../ui/notice.tsx";
import { CallEntries } from "./call-entries.tsx";
import { Composer } from "./composer.tsx";
import { Line, Log } from "./log.tsx";
import { streamTurn } from "./stream-turn.ts";

export function Chat({ call }: { call: Call }): ReactNode {
  const [text, setText] = useState("");
  const [streamed, setStreamed] = useState<Item[]>([]);
  const [partial, setPartial] = useState("");
  const refresh = (): Promise<void> =>
    queryClient.invalidateQueries({ queryKey: api.calls.get.queryKey({ id: call.id }) });

  function onItem(item: Item): void {
    setStreamed((items) => [...items, item]);
    if (item.type === "message" && item.role === "assistant") setPartial("");
    if (item.type === "tool_result") void refresh();
  }

  const turn = useMutation({
    meta: { showsError: true, keepsCache: true },
    mutationFn: (message: { text: string; message_id: string }) =>
      streamTurn(call.id, message, { onItem, onDelta: (delta) => setPartial((sofar) => sofar + delta) }),
    onError: (_, message) => setText((typed) => typed || message.text),
    onSettled: () => refresh().then(() => setPartial("")),
  });

  const isReplying = turn.isPending || call.turn_running;

  function send(): void {
    // A message whose answer was lost keeps its id, so that sending it again cannot act twice.
    const lost = turn.isError && turn.variables.text === text && turn.variables;
    turn.mutate(lost || { text, message_id: randomId() });
  }

  return (
    <>
      <Log>
        <CallEntries call={call} streamed={streamed} />
        {isReplying && <Line speaker="assistant">{partial || "…"}</Line>}
        {turn.error && <Notice tone="danger">{turn.error.message}</Notice>}
      </Log>
      {call.status !== "ended" && <Composer text={text} setText={setText} busy={isReplying} onSend={send} />}
    </>
  );
}
