import type { AgentDefinition } from "@patchbay/definitions";
import { SYSTEM_VARS, type Scope } from "@patchbay/templating";
import type { ReactNode } from "react";
import { Editable } from "../drafts/editable.tsx";
import type { Completion } from "../forms/complete-token.ts";
import type { Cursor } from "../forms/cursor.ts";
import { CheckedField, TemplateField, TextField } from "../forms/fields.tsx";
import { Group, Row } from "../forms/layout.tsx";
import { ScopeContext } from "../forms/template-input.tsx";
import { useSurroundings } from "../tools/use-surroundings.ts";
import { Select } from "../ui/input.tsx";
import { previewTemplate } from "./preview-prompt.ts";
import { VarsField } from "./vars-field.tsx";

export function PromptTab({ of, sample }: { of: Cursor<AgentDefinition>; sample: Scope }): ReactNode {
  const config = of.at("config");
  const { greeting, prompt, timezone, vars } = config.value;
  const { userdata } = useSurroundings();
  const scope = (): Completion[] => [
    ...[...new Set([...userdata, ...Object.keys(sample.userdata)])].map((key) => ({
      name: `userdata.${key}`,
      detail: "If the call has it",
    })),
    ...vars.map(({ name, description }) => ({ name: `vars.${name}`, detail: description || "Variable" })),
    { name: "userdata.", detail: "Any key of the call" },
    ...SYSTEM_VARS.filter((name) => name !== "run_id").map((name) => ({
      name: `system_vars.${name}`,
      detail: "Built in",
    })),
  ];
  return (
    <Editable>
      <Row>
        <TextField of={of.at("name")} label="Name" prose />
        <CheckedField of={config.at("timezone")} label="Time zone">
          <Select
            value={timezone}
            options={[...new Set(["UTC", timezone, ...Intl.supportedValuesOf("timeZone")])]}
            onValueChange={(zone) => config.at("timezone").set(zone)}
          />
        </CheckedField>
      </Row>
      <ScopeContext value={scope}>
        <TemplateField
          of={config.at("greeting")}
          prose
          label="Greeting"
          hint="The first line, said word for word. Type {{ to put in a value."
        />
        <TemplateField
          of={config.at("prompt")}
          prose
          label="Prompt"
          inputClassName="min-h-40"
          placeholder="Who the agent is, what it helps with, and when to use each tool."
        />
      </ScopeContext>
      {(greeting || prompt) && (
        <Group
          label="Preview"
          hint="With the playground's userdata and vars. A dashed name has no value yet."
        >
          <div className="divide-y rounded-md border bg-sunken">
            {greeting && <Preview text={greeting} sample={sample} />}
            {prompt && <Preview text={prompt} sample={sample} />}
          </div>
        </Group>
      )}
      <VarsField of={config.at("vars")} />
    </Editable>
  );
}

function Preview({ text, sample }: { text: string; sample: Scope }): ReactNode {
  const parts = previewTemplate(text, sample);
  return (
    <p className="px-2.5 py-2 wrap-anywhere whitespace-pre-wrap">
      {parts?.map((part, index) =>
        typeof part === "string" ? (
          part
        ) : (
          <span
            key={index}
            title={part.token}
            className={
              part.text
                ? "rounded-xs bg-accent-soft text-accent"
                : "rounded-xs border border-dashed border-line-strong px-1 font-mono text-xs text-muted"
            }
          >
            {part.text || part.token}
          </span>
        ),
      ) ?? <span className="text-muted">Finish the token to see this.</span>}
    </p>
  );
}
