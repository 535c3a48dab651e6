import { field, inAnyOrder, latest, texts } from "@patchbay/testing/field-writes";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toValues } from "./fields.ts";
import { mergeRecord } from "./merge-record.ts";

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

test("past the limit, the keys written longest ago move to the history", () => {
  const large = "x".repeat(100_000);
  const { fields, changes, evictedKeys } = mergeRecord(
    [field("newer", large, 2), field("oldest", large, 1)],
    [field("newest", large, 3)],
  );
  expect(Object.keys(toValues(fields))).toEqual(["newer", "newest"]);
  expect(evictedKeys).toEqual(["oldest"]);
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
