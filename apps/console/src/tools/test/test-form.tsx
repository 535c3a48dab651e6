import type { ToolDefinition } from "@patchbay/definitions";
import { useMemo, type ReactNode } from "react";
import { showing, type Cursor } from "../../forms/cursor.ts";
import { NumberField } from "../../forms/fields.tsx";
import { Fold } from "../../forms/layout.tsx";
import { PairsField } from "../../forms/pairs-field.tsx";
import { SeedField } from "../../forms/seed-field.tsx";
import { useSettled } from "../../forms/use-settled.ts";
import { ValueField } from "../../forms/value-field.tsx";
import { Switch } from "../../ui/switch.tsx";
import { ArgumentsForm } from "../arguments/arguments-form.tsx";
import { soundTree } from "../sound-tree.ts";
import { followSteps, httpSteps } from "./follow-steps.ts";
import type { LastRun } from "./last-run.ts";
import { EMPTY_ANSWER, filledInAsText, keysRead, type StepMock, type TestInputs } from "./test-inputs.ts";

const SEEDS = ["userdata", "vars", "system_vars"] as const;

interface TestFormProps {
  tool: ToolDefinition;
  of: Cursor<TestInputs>;
  lastRun: LastRun | undefined;
}

export function TestForm({ tool: typed, of, lastRun }: TestFormProps): ReactNode {
  const tool = useSettled(typed);
  const read = useMemo(() => {
    const { operations } = soundTree(tool);
    return {
      userdata: keysRead(operations, "userdata"),
      vars: keysRead(operations, "vars"),
      system_vars: keysRead(operations, "system_vars"),
    };
  }, [tool]);
  const { isMocked, mocks } = of.value;
  const requests = httpSteps(typed.operations).map(({ step }) =>
    mocks.findIndex((mock) => mock.step === step),
  );
  // Values first: they apply to the run while the fold hides them.
  const given = SEEDS.flatMap((seed) => Object.entries(filledInAsText(of.value[seed])));
  const missing = SEEDS.flatMap((seed) => read[seed].filter((key) => (of.value[seed][key] ?? "") === ""));

  function mock(isOn: boolean): void {
    const recorded = lastRun ? followSteps(answersOf(lastRun), typed.operations) : [];
    const filled = mocks.map((one) => ({
      ...one,
      answer: one.answer ?? recorded.find(({ step }) => step !== undefined && step === one.step)?.answer,
    }));
    of.set({ ...of.value, isMocked: isOn, mocks: isOn ? filled : mocks });
  }

  return (
    <div className="flex flex-col gap-3">
      <ArgumentsForm schema={tool.json_schema} of={of.at("arguments")} />
      <Fold
        label={given.length > 0 ? `Userdata and vars (${given.length} set)` : "Userdata and vars"}
        summary={[...given.map(([key, text]) => `${key} = ${text}`), ...missing]}
        watches={SEEDS.map((seed) => of.at(seed))}
      >
        {SEEDS.map((seed) => (
          <SeedField key={seed} of={of.at(seed)} label={seed} keys={read[seed]} />
        ))}
      </Fold>
      {(requests.length > 0 || isMocked) && (
        <Switch label="Mock the answers" checked={isMocked} onCheckedChange={mock} />
      )}
      {isMocked && requests.map((index) => <MockFields key={index} of={of.at("mocks").at(index)} />)}
    </div>
  );
}

function answersOf({ operations, trace }: LastRun): StepMock[] {
  return httpSteps(operations).map((request) => {
    const response = trace.steps.find(({ path }) => path === request.step)?.detail.response;
    if (!response || response.body_cut) return request;
    return { ...request, answer: { status: response.status, headers: {}, body: response.body } };
  });
}

function MockFields({ of }: { of: Cursor<StepMock> }): ReactNode {
  const { step, config } = of.value;
  const answer = showing(of.at("answer"), of.value.answer ?? EMPTY_ANSWER);
  return (
    <Fold
      label={`Answer to step ${step}`}
      summary={[String(answer.value.status), `${config.method} ${config.url}`]}
      watches={[answer]}
    >
      <NumberField of={answer.at("status")} label="Status" className="w-24" />
      <PairsField of={answer.at("headers")} label="Headers" noun="header" />
      <ValueField of={answer.at("body")} label="Body" />
    </Fold>
  );
}
