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

  expect([first, second, bag.values]).toEqual([{ a: 1 }, { b: 2 }, { b: 3 }]);
});
