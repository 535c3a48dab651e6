import { hasResult, type Operation } from "@patchbay/definitions";
import type { ReactNode } from "react";
import type { Cursor } from "../../forms/cursor.ts";
import { SwitchField } from "../../forms/fields.tsx";
import { FindingText } from "../../forms/finding-text.tsx";
import { Fold } from "../../forms/layout.tsx";
import { Switch } from "../../ui/switch.tsx";
import { viewOf } from "./operation-views.ts";
import { PublishFields } from "./publish-fields.tsx";

export function OperationForm({ of }: { of: Cursor<Operation> }): ReactNode {
  const operation = of.value;
  const { Form, options } = viewOf(operation);
  const config = of.at("config").as<object>(operation.config);
  const result = hasResult(operation) ? of.as(operation) : undefined;
  const continues = operation.on_error === "continue";
  return (
    <>
      <FindingText path={of.path} />
      <Form of={config} />
      <FindingText path={config.path} />
      {result && <PublishFields of={result.at("publish_fields")} />}
      <Fold
        label="Options"
        watches={options?.fields.map((field) => config.at(field))}
        summary={[
          ...(options?.summarize(operation.config) ?? []),
          continues && "goes on after a failure",
          result?.value.silent && "silent",
          result?.value.background_execution && "in the background",
        ]}
      >
        {options && <options.Form of={config} />}
        <Switch
          label="Go on if this step fails"
          checked={continues}
          onCheckedChange={(on) => of.at("on_error").set(on ? "continue" : "abort")}
        />
        {result && (
          <SwitchField
            of={result.at("silent")}
            label="Keep the result from the model"
            hint="Its values are still published."
          />
        )}
        {result && (
          <SwitchField
            of={result.at("background_execution")}
            label="Run in the background"
            hint="The tool goes on without waiting, so there is no result."
          />
        )}
      </Fold>
    </>
  );
}
