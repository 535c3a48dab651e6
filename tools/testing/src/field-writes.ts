import type { Field } from "@patchbay/definitions";
import fc from "fast-check";

export function field(key: string, value: unknown, written_at: number): Field {
  return { key, value: value as Field["value"], written_at, origin: "api" };
}

const writes = fc
  .array(
    fc.tuple(
      fc.constantFrom("a", "b", "__proto__", "é"),
      fc.option(fc.jsonValue({ maxDepth: 1 }), { nil: undefined, freq: 3 }),
    ),
    { maxLength: 12 },
  )
  .map((pairs) => pairs.map(([key, value], index) => field(key, value, index + 1)));

/** Writes to a few keys in the order of their times, and the same twice over in any order. */
export const inAnyOrder = writes.chain((all) =>
  fc.tuple(fc.constant(all), fc.shuffledSubarray([...all, ...all], { minLength: all.length * 2 })),
);

/** What the last write to each key leaves. */
export function latest(all: Field[]): Record<string, unknown> {
  const last = new Map(all.map(({ key, value }) => [key, value]));
  return Object.fromEntries([...last].filter(([, value]) => value !== undefined));
}

export function texts(values: object): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, JSON.stringify(value)]));
}
