import fc from "fast-check";
import { expect, test } from "vitest";
import { readNumber } from "./syntaxes.ts";
import { convertValue } from "./value-type.ts";

test.each([
  ["{{args.party}}", "number", undefined],
  ["9007199254740993", "number", undefined],
  ["007", "number", 7],
  ["maybe", "boolean", undefined],
  ["true", "boolean", true],
  ["a", "object", { "": "a" }],
  ['{"a":1}', "object", { a: 1 }],
  [{ a: 1 }, "text", '{"a":1}'],
  [{ a: 1 }, "number", undefined],
  [{ "": 4 }, "number", 4],
  [{ "": 4, b: 5 }, "number", undefined],
  [["4"], "number", 4],
  [{ "": "" }, "number", 0],
])("%j as %s is %j", (value, type, expected) => {
  expect(convertValue(value, type)).toEqual(expected);
});

test("a typed integer keeps every digit", () => {
  fc.assert(
    fc.property(
      fc.bigInt({ min: 1n, max: 2n ** 80n }),
      fc.constantFrom("", "+", "-", "00"),
      (integer, sign) => {
        expect(String(readNumber(` ${sign}${integer}`))).toBe(`${sign === "-" ? "-" : ""}${integer}`);
      },
    ),
    { seed: 1 },
  );
});
