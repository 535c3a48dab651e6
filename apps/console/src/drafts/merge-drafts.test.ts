import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeDrafts } from "./merge-drafts.ts";

test("changes to different members both stay, removals too", () => {
  const member = fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined });
  const text = (value) => JSON.stringify([value.mine, value.theirs]);
  fc.assert(
    fc.property(member, member, (mine, theirs) => {
      const merged = mergeDrafts(
        { mine: "old", theirs: "old" },
        { mine, theirs: "old" },
        { mine: "old", theirs },
      );
      expect(text(merged)).toBe(text({ mine, theirs }));
    }),
    { seed: 1 },
  );
});

test("two edits of one list are not merged", () => {
  expect(mergeDrafts({ steps: [1, 2] }, { steps: [9, 2] }, { steps: [2, 1] })).toBeUndefined();
});
