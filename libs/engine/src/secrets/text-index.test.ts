import fc from "fast-check";
import { expect, test } from "vitest";
import { TextIndex } from "./text-index.ts";

test.each([1, 8] as const)("it finds what a regular expression does, for texts of %i or more", (shortest) => {
  const textOf = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom("a", "b"), minLength, maxLength });
  const property = fc.property(
    fc.array(textOf(shortest, shortest + 4), { minLength: 1 }),
    fc.array(fc.oneof(fc.nat(), textOf(0, 9))),
    (wanted, parts) => {
      const text = parts
        .map((part) => (typeof part === "string" ? part : wanted[part % wanted.length]))
        .join("");
      const index = new TextIndex<string>(shortest);
      for (const one of wanted) index.add(one, () => one);
      const pattern = new RegExp(wanted.toSorted((a, b) => b.length - a.length).join("|"), "g");
      expect(index.search(text, () => true, "too costly")).toEqual(
        Array.from(text.matchAll(pattern), ({ 0: entry, index: start }) => ({
          entry,
          start,
          end: start + entry.length,
        })),
      );
    },
  );
  fc.assert(property, { seed: 5, numRuns: 1000 });
});
