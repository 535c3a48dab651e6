import fc from "fast-check";
import { expect, test } from "vitest";
import { firstSentenceLength } from "./first-sentence-length.ts";

test.each([
  ["Yes. No", "Yes. "],
  ["It costs 3.", ""],
  ["It costs 3.50 today. And", "It costs 3.50 today. "],
  ["Ask Dr. J. Okafor, e.g. today! Or", "Ask Dr. J. Okafor, e.g. today! "],
  ['She said "no." Then', 'She said "no." '],
  ["你好。再见", "你好。"],
])("%s", (text, sentence) => {
  expect(text.slice(0, firstSentenceLength(text))).toBe(sentence);
});

test("long text is always cut, and never inside a character", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", minLength: 401, maxLength: 500 }), (text) => {
      const sentence = text.slice(0, firstSentenceLength(text));
      expect(sentence.length).toBeGreaterThan(0);
      expect(sentence.length).toBeLessThanOrEqual(400);
      expect(sentence.isWellFormed()).toBe(true);
    }),
    { seed: 1 },
  );
});
