import {
  declaredArguments,
  readsOf,
  walkOperations,
  type HttpConfig,
  type Operation,
  type TestRunInput,
  type ToolDefinition,
} from "@patchbay/definitions";
import { toText, type JsonObject, type JsonValue } from "@patchbay/json";
import type { Root } from "@patchbay/templating";
import type { Path } from "../../forms/cursor.ts";

export interface MockAnswer {
  status: number;
  headers: Record<string, string>;
  body: JsonValue;
}

export interface StepMock {
  /** The path of its step, or nothing once that has been removed. */
  step: string | undefined;
  config: HttpConfig;
  answer?: MockAnswer;
}

export interface TestInputs {
  arguments: JsonObject;
  userdata: JsonObject;
  vars: JsonObject;
  system_vars: JsonObject;
  isMocked: boolean;
  mocks: StepMock[];
}

export const NO_INPUTS: TestInputs = {
  arguments: {},
  userdata: {},
  vars: {},
  system_vars: {},
  isMocked: false,
  mocks: [],
};
export const EMPTY_ANSWER: MockAnswer = { status: 200, headers: {}, body: {} };

export function keysRead(operations: Operation[], root: Root): string[] {
  const reads = [...walkOperations(operations)].flatMap(({ operation }) => readsOf(operation));
  return [...new Set(reads.filter((read) => read.root === root).map(({ key }) => key))];
}

/** Whether a run would use the input at this path. */
export function isInUse([group, key]: Path, inputs: TestInputs, tool: ToolDefinition): boolean {
  if (group === "mocks") return inputs.isMocked && inputs.mocks[Number(key)]?.step !== undefined;
  return group !== "arguments" || declaredArguments(tool.json_schema).has(String(key));
}

/** A row that was left blank is a value that the call does not have. */
export function filledIn(values: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => key !== "" && value !== ""));
}

export function filledInAsText(values: JsonObject): Record<string, string> {
  return Object.fromEntries(Object.entries(filledIn(values)).map(([key, value]) => [key, toText(value)]));
}

export function toTestRunInput(inputs: TestInputs): TestRunInput {
  return {
    userdata: filledIn(inputs.userdata),
    vars: filledInAsText(inputs.vars),
    system_vars: filledInAsText(inputs.system_vars),
    mocks: inputs.isMocked
      ? inputs.mocks.flatMap(({ step, answer = EMPTY_ANSWER }) =>
          step === undefined ? [] : { path: step, ...answer },
        )
      : undefined,
  };
}
