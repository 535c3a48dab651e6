import type { AgentConfig, SpeechToText, TextToSpeech } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { Editable } from "../drafts/editable.tsx";
import { createCursor, setIn, type Cursor } from "../forms/cursor.ts";
import { optionsOf, TextField } from "../forms/fields.tsx";
import { Group, Row } from "../forms/layout.tsx";
import { Field } from "../ui/field.tsx";
import { Select } from "../ui/input.tsx";
import { ProviderFields } from "./provider-fields.tsx";

type Voice = NonNullable<AgentConfig["voice"]>;

const PROVIDERS: Record<SpeechToText["provider"] | "none", string> = {
  none: "None",
  openai: "OpenAI",
  deepgram: "Deepgram",
  elevenlabs: "ElevenLabs",
  "openai-compatible": "OpenAI-compatible",
};

export function VoiceTab({ of }: { of: Cursor<AgentConfig["voice"]> }): ReactNode {
  // An agent with no voice gets one with its first edit here.
  const value: Voice = of.value ?? { language: "en-US" };
  const voice = createCursor(
    value,
    (path, next) => of.set(setIn(value, path.slice(of.path.length), next)),
    of.path,
  );
  const speech = voice.at("text_to_speech");
  return (
    <Editable>
      <TextField of={voice.at("language")} label="Language" hint="A tag such as en-US or de." />
      <SpeechFields
        of={voice.at("speech_to_text")}
        label="Speech to text"
        hint="Hears the person on a web call. Without it, they type."
      />
      <SpeechFields
        of={speech}
        label="Text to speech"
        hint="Speaks on a web call. Without it, the person reads."
      >
        <TextField
          of={speech.at("voice")}
          optional
          label="Voice"
          hint="The provider's id for it. Empty for its default."
        />
      </SpeechFields>
      <Group
        label="On the phone"
        hint="Twilio does the hearing and speaking. Leave these empty for its defaults."
      >
        <Row>
          <TextField
            of={voice.at("carrier").at("tts_provider")}
            optional
            label="Speech provider on the phone"
          />
          <TextField of={voice.at("carrier").at("voice")} optional label="Voice on the phone" />
        </Row>
      </Group>
    </Editable>
  );
}

interface SpeechFieldsProps {
  of: Cursor<TextToSpeech | undefined>;
  label: string;
  hint: string;
  children?: ReactNode;
}

function SpeechFields({ of, label, hint, children }: SpeechFieldsProps): ReactNode {
  return (
    <div role="group" aria-label={label} className="flex flex-col gap-3">
      <Field label={label} hint={hint}>
        {/* The key does not carry over: it must not be sent to another provider. */}
        <Select
          value={of.value?.provider ?? "none"}
          options={optionsOf(PROVIDERS)}
          onValueChange={(provider) =>
            of.set(provider === "none" ? undefined : { provider, name: "", timeout: 15 })
          }
        />
      </Field>
      {of.value && <ProviderFields of={of.as(of.value)} />}
      {of.value && children}
    </div>
  );
}
