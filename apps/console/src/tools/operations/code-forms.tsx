import type { ReactNode } from "react";
import { CodeEditor } from "../../forms/code-editor.tsx";
import { NumberField, TextField } from "../../forms/fields.tsx";
import { FindingText } from "../../forms/finding-text.tsx";
import { Group, Row } from "../../forms/layout.tsx";
import { ValueField } from "../../forms/value-field.tsx";
import type { ConfigProps } from "./config-props.ts";

export const STARTER_CODE = `export default async function handler(input) {
  return { received: input.args };
}
`;

export function CodeForm({ of }: ConfigProps<"code">): ReactNode {
  const source = of.at("source_ts");
  return (
    <>
      <Group
        label="TypeScript"
        hint="input has args, tooldata, userdata, vars, system_vars and the secrets that you name."
      >
        <CodeEditor
          label="TypeScript"
          language="typescript"
          value={source.value}
          onValueChange={(text) => source.set(text)}
        />
        <FindingText path={source.path} />
      </Group>
      <NumberField of={of.at("timeout")} label="Timeout in seconds" className="sm:w-44" />
    </>
  );
}

export function PageCallForm({ of }: ConfigProps<"frontend_rpc">): ReactNode {
  return (
    <>
      <Row>
        <TextField of={of.at("method")} label="Handler" hint="The name that the caller's page registered." />
        <NumberField of={of.at("timeout")} label="Timeout in seconds" />
      </Row>
      <ValueField of={of.at("payload")} label="Payload" />
    </>
  );
}
