import { inAnyOrder, latest, texts } from "@patchbay/testing/field-writes";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Bag } from "./bag.ts";

test("values that were read stay as they were, whatever is written next", () => {
  const bag = new Bag();
  bag.write({ set: { a: 1 } }, { origin: "api" });
  const first = bag.values;
  bag.write({ set: { b: 2 } }, { origin: "api" });
  bag.write({ unset: ["a"] }, { origin: "api" });
  const second = bag.values;
  bag.write({ set: { b: 3 } }, { origin: "api" });

  expect({ first, second, last: bag.values }).toEqual({ first: { a: 1 }, second: { b: 2 }, last: { b: 3 } });
});

test("a bag converges in any order, and knows the size of its JSON with a 0 for each removed key", () => {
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
