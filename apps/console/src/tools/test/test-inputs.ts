import { readsOf, walkOperations, type Operation, type TestRunInput } from "@patchbay/definitions";
import { toText, type JsonObject, type JsonValue } from "@patchbay/json";
import type { Root } from "@patchbay/templating";

export interface MockAnswer {
  status: number;
  headers: Record<string, string>;
  body: JsonValue;
}

export interface TestInputs {
  arguments: JsonObject;
  userdata: JsonObject;
  vars: JsonObject;
  system_vars: JsonObject;
  isMocked: boolean;
  mocks: Record<string, MockAnswer>;
}

export const NO_INPUTS: TestInputs = {
  arguments: {},
  userdata: {},
  vars: {},
  system_vars: {},
  isMocked: false,
  mocks: {},
};
export const EMPTY_ANSWER: MockAnswer = { status: 200, headers: {}, body: {} };

export function keysRead(operations: Operation[], root: Root): string[] {
  const reads = [...walkOperations(operations)].flatMap(({ operation }) => readsOf(operation));
  return [...new Set(reads.filter((read) => read.root === root).map(({ key }) => key))];
}

export function httpSteps(operations: Operation[]): { step: string; label: string }[] {
  return [...walkOperations(operations)].flatMap(({ operation, path }) =>
    operation.kind === "http"
      ? { step: path.join("."), label: `${operation.config.method} ${operation.config.url}` }
      : [],
  );
}

/** A row that was left blank is a value that the call does not have. */
export function filledIn(values: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => key !== "" && value !== ""));
}

export function filledInAsText(values: JsonObject): Record<string, string> {
  return Object.fromEntries(Object.entries(filledIn(values)).map(([key, value]) => [key, toText(value)]));
}

export function toTestRunInput(inputs: TestInputs, operations: Operation[]): TestRunInput {
  return {
    userdata: filledIn(inputs.userdata),
    vars: filledInAsText(inputs.vars),
    system_vars: filledInAsText(inputs.system_vars),
    mocks: inputs.isMocked
      ? httpSteps(operations).map(({ step }) => ({ path: step, ...(inputs.mocks[step] ?? EMPTY_ANSWER) }))
      : undefined,
  };
}
