import type { AgentConfig } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { Editable } from "../drafts/editable.tsx";
import { createCursor, setIn, type Cursor } from "../forms/cursor.ts";
import { CheckedField, TextField } from "../forms/fields.tsx";
import { Group } from "../forms/layout.tsx";
import { PairsField } from "../forms/pairs-field.tsx";
import { Input } from "../ui/input.tsx";
import { SecretSelect } from "./secret-select.tsx";

type Platforms = AgentConfig["platforms"];

export function PlatformFields({
  of,
  platform,
}: {
  of: Cursor<Platforms>;
  platform: Exclude<keyof Platforms, "vars">;
}): ReactNode {
  if (platform === "vapi") {
    const vapi = withDefaults(of.at("vapi"), { assistant_id: "" });
    return (
      <TextField
        of={vapi.at("assistant_id")}
        label="Assistant ID"
        hint="The Vapi assistant that takes the calls."
      />
    );
  }
  if (platform === "retell") {
    const retell = withDefaults(of.at("retell"), { api_key: "" });
    return (
      <SecretSelect
        of={retell.at("api_key")}
        label="Retell API key"
        hint="The key with which Retell signs its requests. Store it under Secrets."
      />
    );
  }
  const elevenlabs = withDefaults(of.at("elevenlabs"), { dynamic_variables: {} });
  return (
    <>
      <SecretSelect
        of={elevenlabs.at("webhook_secret")}
        label="Post-call webhook secret"
        hint="ElevenLabs shows it when you create the webhook. Store it under Secrets."
      />
      <PairsField
        of={elevenlabs.at("dynamic_variables")}
        label="Dynamic variables"
        noun="variable"
        hint="Each one that the ElevenLabs agent declares, with its value for when the userdata has none."
      />
    </>
  );
}

/** A field for each var that a call cannot start without, and for any other that has a value. */
export function PlatformVars({ of, needed }: { of: Cursor<Platforms["vars"]>; needed: string[] }): ReactNode {
  const vars = withDefaults<Record<string, string>>(of, {});
  const names = [...new Set([...needed, ...Object.keys(vars.value)])].filter(Boolean);
  return (
    names.length > 0 && (
      <Editable>
        <Group
          label="Required variables"
          hint="Other platforms bring none, so their calls all get these values."
        >
          {names.map((name) => (
            <CheckedField key={name} of={vars.at(name)} label={name}>
              <Input
                value={vars.at(name).value ?? ""}
                onValueChange={(text) => vars.at(name).set(text || undefined)}
              />
            </CheckedField>
          ))}
        </Group>
      </Editable>
    )
  );
}

/** A platform is in the definition only while one of its fields is filled in. */
function withDefaults<Settings extends object>(
  of: Cursor<Settings | undefined>,
  blank: NoInfer<Settings>,
): Cursor<Settings> {
  const value = of.value ?? blank;
  const write = (path: Cursor<Settings>["path"], member: unknown): void => {
    const next = setIn(value, path.slice(of.path.length), member);
    of.set(JSON.stringify({ ...blank, ...next }) === JSON.stringify(blank) ? undefined : next);
  };
  return createCursor(value, write, of.path);
}
