import type { TestDifference, TestOutcome } from "@patchbay/definitions";
import { getMember, parseJson, type JsonValue } from "@patchbay/json";

const MAX_DIFFERENCES = 20;

type Value = JsonValue | undefined;

/** The first places where two outcomes differ. The order of keys does not count, also inside JSON text. */
export function findDifferences(expected: TestOutcome, actual: TestOutcome): TestDifference[] {
  const differences: TestDifference[] = [];
  function compare(before: Value, after: Value, path: string[]): void {
    if (before === after || differences.length === MAX_DIFFERENCES) return;
    const isJsonText =
      path.length === 1 || (path.length === 3 && path[0] === "requests" && path[2] === "body");
    const [left, right] = isJsonText ? [opened(before), opened(after)] : [before, after];
    if (isContainer(left) && isContainer(right) && Array.isArray(left) === Array.isArray(right)) {
      for (const key of new Set([...Object.keys(left), ...Object.keys(right)]))
        compare(getMember(left, key), getMember(right, key), [...path, key]);
    } else differences.push({ path: path.join("."), expected: before, actual: after });
  }
  compare(expected, actual, []);
  return differences;
}

function isContainer(value: Value): value is Extract<JsonValue, object> {
  return typeof value === "object" && value !== null;
}

function opened(value: Value): Value {
  try {
    return typeof value === "string" ? parseJson(value) : value;
  } catch {
    return value;
  }
}
