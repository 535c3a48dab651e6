import type { ReactNode } from "react";
import { AgentSelect, HANDOFF_CONTEXTS } from "../../agents/agent-select.tsx";
import { NumberField, SelectField, TemplateField, TextField } from "../../forms/fields.tsx";
import { Row } from "../../forms/layout.tsx";
import { Switch } from "../../ui/switch.tsx";
import type { ConfigProps } from "./config-props.ts";

export function HandoffForm({ of }: ConfigProps<"handoff">): ReactNode {
  const { target_agent_id: _id, agent_name, ...rest } = of.value;
  const byName = agent_name !== undefined;
  return (
    <>
      {byName ? (
        <TextField of={of.at("agent_name")} label="Name in the team" />
      ) : (
        <AgentSelect of={of.at("target_agent_id")} label="Agent" />
      )}
      <Switch
        label="Find the agent by name, in the call's team"
        checked={byName}
        onCheckedChange={(on) => of.set(on ? { agent_name: "", ...rest } : { target_agent_id: "", ...rest })}
      />
      <TemplateField of={of.at("message")} prose optional label="Line to say first" />
      <Row>
        <SelectField of={of.at("context")} label="The next agent sees" labels={HANDOFF_CONTEXTS} />
        <NumberField of={of.at("recent_turns")} optional label="Newest turns, word for word" />
      </Row>
      {(rest.context === "summary" || rest.summary !== undefined) && (
        <TemplateField
          of={of.at("summary")}
          prose
          optional
          label="Summary"
          hint="Leave it empty, and the model writes one."
        />
      )}
    </>
  );
}

export function TransferForm({ of }: ConfigProps<"transfer">): ReactNode {
  return (
    <>
      <TextField
        of={of.at("destination")}
        label="Phone number"
        placeholder="+15555550123"
        hint="Never a template, so that no caller can choose it."
      />
      <Row>
        <NumberField of={of.at("ringing_timeout")} label="Seconds to ring" />
        <SelectField
          of={of.at("on_failure")}
          label="If nobody answers"
          labels={{ continue: "Go back to the agent", end_call: "End the call" }}
        />
      </Row>
    </>
  );
}

export function EndCallForm(): ReactNode {
  return <p className="text-muted">The call ends once what has been said has played.</p>;
}
