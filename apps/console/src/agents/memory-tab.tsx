import type { AgentConfig } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { Editable } from "../drafts/editable.tsx";
import type { Cursor } from "../forms/cursor.ts";
import { ListField, NumberField, SelectField, SwitchField } from "../forms/fields.tsx";
import { Section } from "../ui/page.tsx";

export function MemoryTab({ of }: { of: Cursor<AgentConfig["conversation"]> }): ReactNode {
  const { context } = of.value;
  return (
    <div className="flex flex-col gap-7">
      <Section title="When a call starts">
        <Editable>
          <SelectField
            of={of.at("context")}
            label="Of the person's earlier calls, the model sees"
            labels={{ none: "Nothing", summary: "Their summaries", transcript: "Their transcripts" }}
            hint={context === "none" && "Each call starts clean: the contact's record is not loaded either."}
          />
          {context === "summary" && (
            <NumberField of={of.at("summary_limit")} label="Newest summaries to show" className="sm:w-44" />
          )}
          {context !== "none" && (
            <SwitchField
              of={of.at("initialize_userdata")}
              label="Start the userdata from the contact's record"
            />
          )}
        </Editable>
      </Section>
      <Section title="When it ends">
        <Editable>
          <SelectField
            of={of.at("contact_write")}
            label="The contact's record"
            labels={{ merge: "Takes what the call wrote", replace: "Is replaced by the call's userdata" }}
          />
          <ListField
            of={of.at("transient_keys")}
            label="Keys that stay with the call"
            placeholder="verified, one_time_code"
            hint="These never reach the record. Separate them with commas."
          />
        </Editable>
      </Section>
    </div>
  );
}
