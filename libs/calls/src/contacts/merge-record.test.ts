import fc from "fast-check";
import { expect, test } from "vitest";
import { Bag } from "../userdata/bag.ts";
import { toValues } from "../userdata/fields.ts";
import { mergeRecord } from "./merge-record.ts";

const field = (key, value, written_at) => ({ key, value, written_at, origin: "api" as const });
const writes = fc
  .array(
    fc.tuple(
      fc.constantFrom("a", "b", "__proto__", "é"),
      fc.option(fc.jsonValue({ maxDepth: 1 }), { nil: undefined, freq: 3 }),
    ),
    { maxLength: 12 },
  )
  .map((pairs) => pairs.map(([key, value], index) => field(key, value, index + 1)));
const inAnyOrder = writes.chain((all) =>
  fc.tuple(fc.constant(all), fc.shuffledSubarray([...all, ...all], { minLength: all.length * 2 })),
);
const latest = (all) => toValues(new Map(all.map((write) => [write.key, write])).values());
const texts = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, JSON.stringify(value)]));

test("in any order and however often writes arrive, the later one wins and the history leads to the record", () => {
  fc.assert(
    fc.property(inAnyOrder, ([all, shuffled]) => {
      let record = [];
      const replayed = new Map();
      for (const write of shuffled) {
        const { fields, changes } = mergeRecord(record, [write]);
        record = fields;
        for (const { key, new_value } of changes) replayed.set(key, field(key, new_value, 0));
      }
      expect(texts(toValues(record))).toEqual(texts(latest(all)));
      expect(Object.keys(toValues(replayed.values())).sort()).toEqual(Object.keys(latest(all)).sort());
    }),
    { seed: 11 },
  );
});

test("a bag converges in the same way, and knows the size of its JSON with a 0 for each removed key", () => {
  fc.assert(
    fc.property(inAnyOrder, ([all, shuffled]) => {
      const bag = new Bag();
      bag.absorb(shuffled);
      expect(texts(bag.values)).toEqual(texts(latest(all)));
      const markers = Object.fromEntries(all.map(({ key }) => [key, 0]));
      expect(Math.max(2, bag.bytes)).toBe(Buffer.byteLength(JSON.stringify({ ...markers, ...bag.values })));
    }),
    { seed: 12 },
  );
});

test("past the limit, the keys written longest ago move to the history", () => {
  const large = "x".repeat(100_000);
  const { fields, changes, evictedKeys } = mergeRecord(
    [field("newer", large, 2), field("oldest", large, 1)],
    [field("newest", large, 3)],
  );
  expect([Object.keys(toValues(fields)), evictedKeys]).toEqual([["newer", "newest"], ["oldest"]]);
  expect(changes.at(-1)).toMatchObject({ key: "oldest", kind: "evicted", old_value: large });
});

test("writing the same value again is no change", () => {
  expect(
    mergeRecord(
      [field("a", { x: 1, y: 2 }, 1)],
      [field("a", { y: 2, x: 1 }, 2), field("never", undefined, 2)],
    ).changes,
  ).toEqual([]);
});
