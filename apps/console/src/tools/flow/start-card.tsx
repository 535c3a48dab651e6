import { declaredArguments, type ToolDefinition } from "@patchbay/definitions";
import { Zap } from "lucide-react";
import type { ReactNode } from "react";
import type { Cursor } from "../../forms/cursor.ts";
import { SwitchField, TextField } from "../../forms/fields.tsx";
import { isWithin } from "../../forms/findings.ts";
import { Fold } from "../../forms/layout.tsx";
import { ArgumentBuilder } from "../arguments/argument-builder.tsx";
import { CardFrame } from "./card-frame.tsx";
import { FindingMark } from "./finding-mark.tsx";

/** What the model sees of the tool. */
export function StartCard({ of, isOpen }: { of: Cursor<ToolDefinition>; isOpen: boolean }): ReactNode {
  const tool = of.value;
  const signature = `${tool.name}(${[...declaredArguments(tool.json_schema)].join(", ")})`;
  return (
    <CardFrame
      step="start"
      icon={Zap}
      title="The model calls"
      summary={signature}
      isOpen={isOpen}
      marks={<FindingMark matches={(path) => !isWithin(path, "operations")} />}
    >
      <TextField of={of.at("name")} label="Name" />
      <TextField
        of={of.at("description")}
        label="Description"
        prose
        multiline
        placeholder="Tell the model when to call this tool."
      />
      <ArgumentBuilder of={of.at("json_schema")} label="Arguments" />
      <Fold
        label="Options"
        summary={[
          tool.once && "once per call",
          tool.silent && "silent",
          tool.disable_interruptions && "no interruptions",
        ]}
      >
        <SwitchField
          of={of.at("once")}
          label="Once per call"
          hint="A repeat with the same inputs gets the first result and sends nothing."
        />
        <SwitchField
          of={of.at("silent")}
          label="Silent"
          hint="The model is told nothing after a successful run."
        />
        <SwitchField
          of={of.at("disable_interruptions")}
          label="No interruptions"
          hint="On a voice call, the caller cannot cut in while this runs."
        />
      </Fold>
    </CardFrame>
  );
}
