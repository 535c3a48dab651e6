import type { ReactNode } from "react";
import { Editable } from "../drafts/editable.tsx";
import type { Cursor } from "../forms/cursor.ts";
import { ListField, NumberField, SelectField, SwitchField } from "../forms/fields.tsx";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { describeMemory, type Memory } from "./describe-memory.ts";

export function MemoryTab({ of }: { of: Cursor<Memory> }): ReactNode {
  const { context } = of.value;
  const known = describeMemory(of.value);
  return (
    <div className="flex flex-col gap-7">
      <Notice tone={known ? "neutral" : "warning"}>
        {known
          ? `When a person calls again with the same contact key, the call will know ${known}.`
          : "This agent forgets its callers: a person's next call will know nothing of the last."}
      </Notice>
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
              hint="Tools can read it. The model sees the keys that the prompt names, such as {{userdata.name}}."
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
