import type { Call, Item } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { ArrowUp } from "lucide-react";
import { useState, type KeyboardEvent, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { queryClient } from "../api/query-client.ts";
import { Button } from "../ui/button.tsx";
import { Textarea } from "../ui/input.tsx";
import { Notice } from "../ui/notice.tsx";
import { Line, Log, RunLine } from "./log.tsx";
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

  function submit(): void {
    if (turn.isPending || text.trim() === "") return;
    // A message whose answer was lost keeps its id, so that sending it again cannot act twice.
    const lost = turn.isError && turn.variables.text === text && turn.variables;
    turn.mutate(lost || { text, message_id: crypto.getRandomValues(new Uint32Array(3)).join("-") });
    setText("");
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  }

  const items = new Map([...call.items, ...streamed].map((item) => [item.id, item]));
  const hooks = call.runs.filter(({ trigger }) => trigger !== "tool_call");
  const entries = [...hooks, ...items.values()].sort((a, b) => a.created_at.localeCompare(b.created_at));
  return (
    <>
      <Log>
        {entries.map((entry) =>
          "type" in entry ? (
            <ItemLine key={entry.id} item={entry} call={call} />
          ) : (
            <RunLine key={entry.id} run={entry} />
          ),
        )}
        {turn.isPending && <Line speaker="assistant">{partial || "…"}</Line>}
        {turn.error && <Notice tone="danger">{turn.error.message}</Notice>}
      </Log>
      {call.status !== "ended" && (
        <div className="flex items-end gap-2 border-t p-3">
          <Textarea
            autoFocus
            aria-label="Message"
            placeholder="Write as the caller"
            className="min-h-8 resize-none py-1.25"
            value={text}
            onChange={({ target }) => setText(target.value)}
            onKeyDown={onKeyDown}
          />
          <Button
            variant="primary"
            icon={ArrowUp}
            aria-label="Send"
            className="w-8 px-0"
            busy={turn.isPending}
            onClick={submit}
          />
        </div>
      )}
    </>
  );
}

function ItemLine({ item, call }: { item: Item; call: Call }): ReactNode {
  if (item.type === "message") return <Line speaker={item.role}>{item.text}</Line>;
  if (item.type === "handoff") return <Line speaker="system">{item.agent_name} took over</Line>;
  if (item.type === "error") return <Notice tone="danger">{item.message}</Notice>;
  if (item.type === "tool_call") return null;
  const run = call.runs.find(({ id, status }) => id === item.run_id && status !== "running");
  return run ? <RunLine run={run} /> : item.run_id === null && <Line speaker="system">{item.text}</Line>;
}
