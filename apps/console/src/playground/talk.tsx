import type { Call } from "@patchbay/definitions";
import type { UseWebCall } from "@patchbay/sdk/react";
import { useMutation } from "@tanstack/react-query";
import { Mic, MicOff } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { CallEntries } from "./call-entries.tsx";
import { Composer } from "./composer.tsx";
import { Line, Log } from "./log.tsx";

/** A spoken call: the stored call gives its runs, and the socket its newest words. */
export function Talk({ call, web }: { call: Call; web: UseWebCall }): ReactNode {
  const [text, setText] = useState("");
  const microphone = useMutation({
    meta: { keepsCache: true },
    mutationFn: async (isOn: boolean) => web.call?.setMicrophone(isOn),
  });
  const stored = new Set(call.items.map(({ id }) => id));
  return (
    <>
      <Log>
        <CallEntries call={call} />
        {web.lines
          .filter(({ id }) => !stored.has(id))
          .map((line) => (
            <Line key={line.id} speaker={line.role}>
              {line.text}
            </Line>
          ))}
        {web.draft && <Line speaker="assistant">{web.draft}</Line>}
        {web.error && <Notice tone="danger">{web.error.message}</Notice>}
      </Log>
      {web.status !== "ended" && (
        <>
          <div className="flex items-center justify-between gap-2 border-t px-4 py-2">
            <p role="status" className="text-muted">
              {activityOf(web)}
            </p>
            <Button
              icon={web.microphone ? MicOff : Mic}
              busy={microphone.isPending}
              onClick={() => microphone.mutate(!web.microphone)}
            >
              {web.microphone ? "Mute" : "Unmute"}
            </Button>
          </div>
          <Composer text={text} setText={setText} onSend={(message) => web.call?.send(message)} />
        </>
      )}
    </>
  );
}

function activityOf({ status, userSpeaking, agentSpeaking, microphone }: UseWebCall): string {
  if (status !== "connected") return status === "reconnecting" ? "Reconnecting…" : "Connecting…";
  if (userSpeaking) return "Hearing you…";
  if (agentSpeaking) return "The agent is speaking";
  return microphone ? "Listening" : "The microphone is off";
}
