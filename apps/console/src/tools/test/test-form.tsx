import type { Trace, ToolDefinition } from "@patchbay/definitions";
import { useMemo, type ReactNode } from "react";
import { createCursor, setIn, type Cursor } from "../../forms/cursor.ts";
import { NumberField } from "../../forms/fields.tsx";
import { Fold } from "../../forms/layout.tsx";
import { PairsField } from "../../forms/pairs-field.tsx";
import { SeedField } from "../../forms/seed-field.tsx";
import { useSettled } from "../../forms/use-settled.ts";
import { ValueField } from "../../forms/value-field.tsx";
import { Switch } from "../../ui/switch.tsx";
import { ArgumentsForm } from "../arguments/arguments-form.tsx";
import { soundTree } from "../sound-tree.ts";
import { EMPTY_ANSWER, httpSteps, keysRead, type MockAnswer, type TestInputs } from "./test-inputs.ts";

interface TestFormProps {
  tool: ToolDefinition;
  of: Cursor<TestInputs>;
  lastTrace: Trace | undefined;
}

export function TestForm({ tool: typed, of, lastTrace }: TestFormProps): ReactNode {
  const tool = useSettled(typed);
  const read = useMemo(() => {
    const { operations } = soundTree(tool);
    return {
      userdata: keysRead(operations, "userdata"),
      vars: keysRead(operations, "vars"),
      system_vars: keysRead(operations, "system_vars"),
    };
  }, [tool]);
  const requests = useMemo(() => httpSteps(tool.operations), [tool]);

  function mock(isMocked: boolean): void {
    const recorded = (lastTrace?.steps ?? []).flatMap(
      ({ path, detail: { response } }): [string, MockAnswer][] =>
        response && !response.body_cut
          ? [[path, { status: response.status, headers: {}, body: response.body }]]
          : [],
    );
    of.set({ ...of.value, isMocked, mocks: { ...Object.fromEntries(recorded), ...of.value.mocks } });
  }

  return (
    <div className="flex flex-col gap-3">
      <ArgumentsForm schema={tool.json_schema} of={of.at("arguments")} />
      <Fold label="Userdata and vars" summary={Object.values(read).flat()}>
        <SeedField of={of.at("userdata")} label="userdata" keys={read.userdata} />
        <SeedField of={of.at("vars")} label="vars" keys={read.vars} />
        <SeedField of={of.at("system_vars")} label="system_vars" keys={read.system_vars} />
      </Fold>
      {(requests.length > 0 || of.value.isMocked) && (
        <Switch label="Mock the answers" checked={of.value.isMocked} onCheckedChange={mock} />
      )}
      {of.value.isMocked &&
        requests.map(({ step, label }) => (
          <MockFields key={step} step={step} label={label} of={of.at("mocks").at(step)} />
        ))}
    </div>
  );
}

function MockFields({ step, label, of }: { step: string; label: string; of: Cursor<MockAnswer> }): ReactNode {
  const value = of.value ?? EMPTY_ANSWER;
  const answer = createCursor(value, (path, next) => of.set(setIn(value, path, next)));
  return (
    <Fold label={`Answer to step ${step}`} summary={[String(value.status), label]}>
      <NumberField of={answer.at("status")} label="Status" className="w-24" />
      <PairsField of={answer.at("headers")} label="Headers" noun="header" />
      <ValueField of={answer.at("body")} label="Body" />
    </Fold>
  );
}
