import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { client } from "../api/api.ts";
import { routes } from "../lib/routes.ts";
import { Button, ButtonLink } from "../ui/button.tsx";

export const SAMPLE_AGENT_ID = "agent_sample";
const SAMPLE_PATIENT = "+15555550123";

/** A real call in which we, in place of a model, pick the tool. */
async function placeSampleCall(): Promise<string> {
  const date = new Date(Date.now() + 86_400_000).toISOString().slice(0, 10);
  const { id } = await client.calls.create.mutate({ agent_id: SAMPLE_AGENT_ID, contact_key: SAMPLE_PATIENT });
  await client.calls.runTool
    .mutate({ id, name: "book_appointment", arguments: { date, time: "10:30", reason: "Check-up" } })
    .finally(() => client.calls.end.mutate({ id }));
  return id;
}

export function SampleCall({ compact }: { compact?: boolean }): ReactNode {
  const router = useRouter();
  const call = useMutation({
    mutationFn: placeSampleCall,
    meta: { keepsCache: true },
    onSuccess: (id) => router.push(routes.call(id)),
  });
  const button = (
    <Button
      variant={compact ? "secondary" : "primary"}
      icon={Play}
      busy={call.isPending || call.isSuccess}
      onClick={() => call.mutate()}
    >
      Run a sample call
    </Button>
  );
  if (compact) return button;
  return (
    <section className="rounded-xl border bg-linear-to-b from-accent-soft to-surface to-60% p-6 md:p-8">
      <h2 className="text-lg font-semibold tracking-tight">See an agent at work</h2>
      <p className="mt-1 max-w-xl text-muted">
        This workspace holds a made-up clinic. One click places a call as a patient, with no model or account
        needed. Every second booking gets a 503 from the clinic's lead log on purpose, to show a tool going on
        after a failed step.
      </p>
      <ol className="my-6 grid gap-4 md:grid-cols-3">
        {[
          ["It finds the caller", "As the call starts, a tool looks the number up in the clinic's API."],
          ["It books a visit", "A tool sends the request, with a secret that no trace shows."],
          ["It remembers", "The name and the booking go on the contact record for next time."],
        ].map(([title, text], index) => (
          <li key={title} className="flex gap-3">
            <span className="grid size-6 shrink-0 place-items-center rounded-full border bg-surface text-xs font-medium">
              {index + 1}
            </span>
            <div>
              <p className="leading-6 font-medium">{title}</p>
              <p className="text-muted">{text}</p>
            </div>
          </li>
        ))}
      </ol>
      <div className="flex flex-wrap gap-2">
        {button}
        <ButtonLink href="/tools">Look at its tools</ButtonLink>
      </div>
    </section>
  );
}
