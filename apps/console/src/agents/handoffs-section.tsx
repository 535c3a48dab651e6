import type { AgentConfig } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { elementsOf, type Cursor } from "../forms/cursor.ts";
import { SelectField, TextField } from "../forms/fields.tsx";
import { FindingText } from "../forms/finding-text.tsx";
import { AddButton, RemoveButton, Row, Rows } from "../forms/layout.tsx";
import { Section } from "../ui/page.tsx";
import { AgentSelect, HANDOFF_CONTEXTS } from "./agent-select.tsx";

export function HandoffsSection({ of }: { of: Cursor<AgentConfig["handoffs"]> }): ReactNode {
  const add = (): void =>
    of.set([...of.value, { name: "", agent_id: "", description: "", context: "transcript" }]);
  return (
    <Section
      title="Handoffs"
      description="Other agents that the model may hand the call to."
      actions={<AddButton label="Add handoff" onAdd={add} />}
    >
      <Rows className="gap-3">
        {elementsOf(of).map((handoff, index) => (
          <div
            key={index}
            role="group"
            aria-label={`Handoff ${index + 1}`}
            className="flex items-start gap-1.5 rounded-lg border py-3 pr-1.5 pl-3"
          >
            <div className="flex min-w-0 flex-1 flex-col gap-3">
              <Row>
                <TextField of={handoff.at("name")} label="Name" placeholder="to_billing" />
                <AgentSelect of={handoff.at("agent_id")} label="Agent" />
                <SelectField of={handoff.at("context")} label="It sees" labels={HANDOFF_CONTEXTS} />
              </Row>
              <TextField of={handoff.at("description")} prose label="When to hand over" />
              <FindingText path={handoff.path} />
            </div>
            <RemoveButton label={`Remove handoff ${index + 1}`} of={handoff} />
          </div>
        ))}
      </Rows>
    </Section>
  );
}
