import type { AgentDefinition } from "@patchbay/definitions";
import { useWebCall } from "@patchbay/sdk/react";
import { useMutation } from "@tanstack/react-query";
import { Mic, Play } from "lucide-react";
import type { ReactNode } from "react";
import { keysInPrompts } from "../agents/preview-prompt.ts";
import { issuesOf } from "../api/errors.ts";
import type { Draft } from "../drafts/use-draft.ts";
import type { Cursor } from "../forms/cursor.ts";
import { ParsedInput } from "../forms/parsed-input.tsx";
import { SeedField } from "../forms/seed-field.tsx";
import { usePageMemory } from "../forms/use-page-memory.ts";
import { useTabState } from "../forms/use-tab-state.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { Notice } from "../ui/notice.tsx";
import { LiveCall } from "./live-call.tsx";
import { NextCall } from "./next-call.tsx";
import { startCall, type PlaygroundCall, type Seed } from "./playground-call.ts";

export function Playground({
  draft,
  seed,
}: {
  draft: Draft<AgentDefinition>;
  seed: Cursor<Seed>;
}): ReactNode {
  const { config } = draft.store.value;
  const memory = draft.cursor.at("config").at("conversation");
  const [started, setStarted] = useTabState<PlaygroundCall | null>(
    `patchbay.call.${draft.resource.id}`,
    null,
  );
  const [greeting, setGreeting] = usePageMemory(`greeting.${draft.resource.id}`, "");
  const web = useWebCall();
  const start = useMutation({
    mutationFn: (by: "text" | "voice") => startCall(draft, seed.value, by === "voice" ? web.join : undefined),
    onSuccess({ greeting: said = "", ...call }) {
      setGreeting(said);
      setStarted(call);
    },
    meta: { showsError: true },
  });
  return (
    <section aria-label="Playground" className="flex flex-col lg:h-full">
      {started ? (
        <LiveCall
          key={started.id}
          started={started}
          greeting={greeting}
          web={web.call?.id === started.id ? web : undefined}
          isOutdated={started.revision !== draft.state.base.revision}
          memory={memory}
          onLeave={() => setStarted(null)}
        />
      ) : (
        <form className="flex flex-col gap-4 p-4 pt-2.5" onSubmit={(event) => event.preventDefault()}>
          <div className="flex items-center justify-between gap-2">
            <h2 className="mr-auto font-semibold">Playground</h2>
            {config.model && (
              <Button
                icon={Mic}
                disabled={!config.voice?.speech_to_text}
                busy={start.isPending && start.variables === "voice"}
                onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && start.mutate("voice")}
              >
                Talk
              </Button>
            )}
            <Button
              icon={Play}
              busy={start.isPending && start.variables === "text"}
              onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && start.mutate("text")}
            >
              {config.model ? "Start chat" : "Start call"}
            </Button>
          </div>
          <p className="text-muted">
            {config.model
              ? config.voice?.speech_to_text
                ? "Talk or chat with the draft."
                : "Chat with the draft. To talk, give it speech-to-text in the Voice tab."
              : "This agent has no model, so you pick its tool calls by hand."}{" "}
            It is a real call: tools send their requests, and the contact's record is written at the end.
          </p>
          {start.error && (
            <Notice tone="danger">
              {start.error.message}{" "}
              {issuesOf(start.error)
                .filter(({ message }) => !start.error.message.includes(message))
                .map(({ message }) => message)
                .join(" ")}
            </Notice>
          )}
          <Field label="Contact key" hint="Who is calling, such as their phone number.">
            <ParsedInput
              mono
              placeholder="+15555550123"
              maxLength={256}
              text={seed.value.contact_key ?? ""}
              onTextChange={(text) => seed.at("contact_key").set(text.trim() || undefined)}
            />
          </Field>
          <NextCall memory={memory} contactKey={seed.value.contact_key} />
          <SeedField of={seed.at("userdata")} label="userdata" keys={keysInPrompts(config, "userdata")} />
          <SeedField
            of={seed.at("vars")}
            label="vars"
            keys={config.vars.map(({ name }) => name).filter(Boolean)}
          />
        </form>
      )}
    </section>
  );
}
