import { MAX_USERDATA_BYTES } from "@patchbay/definitions";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createScratchBag } from "./scratch-bag.ts";

test("after any writes the bag holds exactly 256 KiB, and what was read before is unchanged", () => {
  const patch = fc.dictionary(fc.constantFrom("a", "é", '"', "__proto__"), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(fc.array(patch, { maxLength: 5 }), (patches) => {
      const bag = createScratchBag({ filler: "" });
      const first = bag.read();
      for (const values of patches) bag.write(values);
      const before = JSON.stringify(bag.read());
      expect(before).toBe(JSON.stringify(patches.reduce((all, next) => ({ ...all, ...next }), first)));

      const room = MAX_USERDATA_BYTES - Buffer.byteLength(before);
      expect(() => bag.write({ filler: "x".repeat(room + 1) })).toThrow("256 KiB");
      expect(JSON.stringify(bag.read())).toBe(before);
      bag.write({ filler: "x".repeat(room) });
      expect(first).toEqual({ filler: "" });
    }),
    { seed: 1, numRuns: 50 },
  );
});
