import type { ReactNode } from "react";
import { SwitchField, TemplateField } from "../../forms/fields.tsx";
import type { ConfigProps } from "./config-props.ts";

const WAIT = "On a voice call, wait until it has been heard";

export function SayForm({ of }: ConfigProps<"say">): ReactNode {
  return (
    <>
      <TemplateField of={of.at("text")} prose label="Line" placeholder="One moment while I look that up." />
      <SwitchField of={of.at("wait_for_playback")} label={WAIT} />
    </>
  );
}

export function GenerateReplyForm({ of }: ConfigProps<"generate_reply">): ReactNode {
  return (
    <>
      <TemplateField
        of={of.at("instructions")}
        prose
        label="Instructions"
        hint="What the model should get across, in its own words."
      />
      <SwitchField of={of.at("wait_for_playback")} label={WAIT} />
    </>
  );
}

export function AddMessageForm({ of }: ConfigProps<"add_message">): ReactNode {
  return (
    <TemplateField
      of={of.at("text")}
      prose
      label="Note"
      hint="The model reads it as a system message. Nothing is said."
    />
  );
}
