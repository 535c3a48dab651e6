import { voiceSchema, type AgentConfig } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { Editable } from "../drafts/editable.tsx";
import type { Cursor } from "../forms/cursor.ts";
import { TextField } from "../forms/fields.tsx";
import { Row } from "../forms/layout.tsx";
import { Section } from "../ui/page.tsx";
import { Switch } from "../ui/switch.tsx";

export function VoiceSection({ of }: { of: Cursor<AgentConfig["voice"]> }): ReactNode {
  const carrier = of.at("carrier");
  return (
    <Section title="Voice">
      <Editable>
        <Switch
          label="Choose the language and the voice"
          checked={of.value !== null}
          onCheckedChange={(on) => of.set(on ? voiceSchema.parse({}) : null)}
        />
        {of.value && (
          <Row>
            <TextField of={of.at("language")} label="Language" />
            <TextField
              of={carrier.at("tts_provider")}
              optional
              label="Speech provider on the phone"
              placeholder="ElevenLabs"
            />
            <TextField
              of={carrier.at("voice")}
              optional
              label="Voice on the phone"
              hint="As that provider names it."
            />
          </Row>
        )}
      </Editable>
    </Section>
  );
}
