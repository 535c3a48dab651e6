import type { Comparison, OperationOf } from "@patchbay/definitions";
import { isBigIntegerText, jsonEquals, toText, type JsonValue } from "@patchbay/json";
import { compileValue, findTokens, isBlank, resolveToken, type Token } from "@patchbay/templating";
import { OperationError } from "../operation-error.ts";
import type { Runner } from "./runner.ts";

const COMPARE: Record<Comparison, (left: JsonValue, right: JsonValue) => boolean> = {
  eq: equals,
  neq: (left, right) => !equals(left, right),
  gt: (left, right) => toNumber(left, "left") > toNumber(right, "right"),
  gte: (left, right) => toNumber(left, "left") >= toNumber(right, "right"),
  lt: (left, right) => toNumber(left, "left") < toNumber(right, "right"),
  lte: (left, right) => toNumber(left, "left") <= toNumber(right, "right"),
  exists: (left) =>
    left !== null && left !== "" && (typeof left !== "object" || Object.keys(left).length > 0),
  in: (left, right) => listOf(right).some((element) => equals(left, element)),
  contains,
};

/** An order needs no such rule: a side that is no number fails it, so a missing limit lets nothing through. */
const MATCHES = new Set<Comparison>(["eq", "neq", "in", "contains"]);

/** Only chooses; the tree walker runs the branch. */
export function compileIf({ config }: OperationOf<"if">): Runner {
  const renderLeft = compileValue(config.left);
  const renderRight = compileValue(config.right ?? null);
  const compare = COMPARE[config.op];
  const sides = [tokensOf(config.left), tokensOf(config.right ?? null)];
  const comparesTokens = MATCHES.has(config.op) && sides.every((tokens) => tokens.length > 0);
  return (run, step) => {
    const left = renderLeft(run);
    const right = renderRight(run);
    step.detail.value = { left, op: config.op, right };
    // An empty PIN must not match a missing one.
    const lacksSide =
      comparesTokens && sides.some((tokens) => tokens.every((token) => isBlank(resolveToken(token, run))));
    const holds = lacksSide ? config.op === "neq" : compare(left, right);
    step.detail.branch = holds ? "then" : "else";
    return undefined;
  };
}

function tokensOf(side: JsonValue): Token[] {
  return Array.from(findTokens(side), ({ token }) => token);
}

function equals(left: JsonValue, right: JsonValue): boolean {
  return jsonEquals(left, right) || toText(left) === toText(right);
}

function toNumber(value: JsonValue, side: string): number | bigint {
  if (typeof value === "number") return value;
  const text = typeof value === "string" ? value.trim() : "";
  if (/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text))
    return isBigIntegerText(text) ? BigInt(text) : Number(text);
  throw new OperationError("tool_config", `the ${side} side of the comparison is not a number`, {
    hint: "The step shows both sides as they resolved.",
  });
}

function listOf(value: JsonValue): JsonValue[] {
  if (Array.isArray(value)) return value;
  return toText(value)
    .split(",")
    .map((element) => element.trim())
    .filter((element) => element !== "");
}

function contains(left: JsonValue, right: JsonValue): boolean {
  if (Array.isArray(left)) return left.some((element) => equals(element, right));
  // Every text contains "", so a missing value would pass any check.
  return typeof left === "string" && right !== null && left.includes(toText(right));
}
