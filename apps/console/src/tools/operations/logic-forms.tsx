import type { Comparison } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { SelectField, TemplateField, TextField } from "../../forms/fields.tsx";
import { FindingText } from "../../forms/finding-text.tsx";
import { Group, Row } from "../../forms/layout.tsx";
import { ValueEditor } from "../../forms/value-editor.tsx";
import { ValueField } from "../../forms/value-field.tsx";
import type { ConfigProps } from "./config-props.ts";
import { STORE_HINTS, STORE_LABELS } from "./publish-fields.tsx";

export const COMPARISON_LABELS: Record<Comparison, string> = {
  eq: "equals",
  neq: "does not equal",
  gt: "is more than",
  gte: "is at least",
  lt: "is less than",
  lte: "is at most",
  exists: "exists",
  in: "is one of",
  contains: "contains",
};

export function IfForm({ of }: ConfigProps<"if">): ReactNode {
  const right = of.at("right");
  return (
    <Group label="Condition">
      <ValueEditor of={of.at("left")} label="Left side" />
      <SelectField
        of={of.at("op")}
        label="Comparison"
        hideLabel
        labels={COMPARISON_LABELS}
        className="w-44"
      />
      {of.value.op !== "exists" && (
        <ValueEditor of={right.as(right.value === undefined ? "" : right.value)} label="Right side" />
      )}
      {of.value.op === "exists" && <FindingText path={right.path} />}
    </Group>
  );
}

export function SetVariableForm({ of }: ConfigProps<"set_variable">): ReactNode {
  return (
    <>
      <Row>
        <TextField of={of.at("key")} label="Key" />
        <SelectField
          of={of.at("store")}
          label="Store"
          labels={STORE_LABELS}
          hint={STORE_HINTS[of.value.store]}
        />
      </Row>
      <ValueField of={of.at("value")} label="Value" />
    </>
  );
}

export function RespondForm({ of }: ConfigProps<"respond">): ReactNode {
  return <ValueField of={of.at("value")} label="What the model gets" />;
}

export function FailForm({ of }: ConfigProps<"fail">): ReactNode {
  return (
    <TemplateField
      of={of.at("message")}
      prose
      label="Message"
      hint="The run fails, and the model is told this."
    />
  );
}
