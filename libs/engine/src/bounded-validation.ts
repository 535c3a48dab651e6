import { createRequire } from "node:module";
import { createContext, Script } from "node:vm";
import type { JsonObject } from "@patchbay/json";
import type { Options } from "ajv/dist/2020.js";
import type * as re2js from "re2js";

// Arguments are checked on the thread that serves every call, so no schema may take long over any value.

export const VALIDATION_LIMIT_MS = 100;

export class ValidationTooSlowError extends Error {}

export interface ValidationBounds {
  /** Ajv's engine for `pattern`. It matches in linear time wherever RE2 can express the pattern. */
  regExp: NonNullable<NonNullable<Options["code"]>["regExp"]>;
  /** Runs `validate`, under a time limit if the compiled schema has anything that can be slow. */
  run<Result>(validate: () => Result): Result;
}

const invoke = new Script("work()");
let context: { work?: () => unknown } | undefined;

export function boundValidation(schema: JsonObject): ValidationBounds {
  // References can multiply, unique items are compared pair by pair, and `contains` keeps an error for each miss.
  let canBeSlow = /"(\$ref|\$dynamicRef|uniqueItems|contains)":/.test(JSON.stringify(schema));
  const regExp = (pattern: string, flags: string): { test(text: string): boolean; toString(): string } => {
    const backtracking = new RegExp(pattern, flags);
    // Loaded here, since few schemas have a pattern.
    const { RE2JS }: typeof re2js = createRequire(import.meta.url)("re2js");
    try {
      const linear = RE2JS.compile(RE2JS.translateRegExp(pattern));
      return { test: (text) => linear.test(text), toString: () => pattern };
    } catch {
      canBeSlow = true;
      return backtracking;
    }
  };
  return {
    regExp: Object.assign(regExp, { code: "regExp" }),
    run: (validate) => (canBeSlow ? withinLimit(validate) : validate()),
  };
}

function withinLimit<Result>(work: () => Result): Result {
  context ??= createContext({});
  context.work = work;
  try {
    return invoke.runInContext(context, { timeout: VALIDATION_LIMIT_MS }) as Result;
  } catch (error) {
    // A schema that refers to itself without end overflows the stack.
    const isTooMuch =
      error instanceof RangeError || (error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    throw isTooMuch ? new ValidationTooSlowError() : error;
  } finally {
    context.work = undefined;
  }
}
