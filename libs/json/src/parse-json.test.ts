import fc from "fast-check";
import { expect, test } from "vitest";
import { canonicalJson, getMember, JsonTooDeepError, parseJson, setMember } from "./index.ts";

test("an integer that a double would round keeps its digits as a string", () => {
  expect(
    parseJson('[9007199254740991, 9007199254740993, -12345678901234567890, "9007199254740993"]'),
  ).toEqual([9007199254740991, "9007199254740993", "-12345678901234567890", "9007199254740993"]);
});

test("a number past a double's range is kept as a string, not lost as null", () => {
  expect(parseJson("[1e999, 1e308]")).toEqual(["1e999", 1e308]);
});

test("long fractions and exponents stay numbers", () => {
  expect(parseJson("[0.12345678901234567890, 12345678901234567890e2]")).toEqual([
    0.12345678901234568, 1.2345678901234568e21,
  ]);
});

test.each(["{12345678901234567890: 1}", "[012345678901234567890]", "-", '"open', ""])(
  "%j is refused",
  (text) => {
    expect(() => parseJson(text)).toThrow(SyntaxError);
  },
);

test("64 levels pass and 65 do not; brackets in strings do not count", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  expect(JSON.stringify(parseJson(nested(64)))).toBe(nested(64));
  expect(() => parseJson(nested(65))).toThrow(JsonTooDeepError);
  expect(parseJson(JSON.stringify(`\\"${nested(99)}`))).toBe(`\\"${nested(99)}`);
});

test("any document with a big integer beside it parses as JSON.parse would", () => {
  const bigInteger = fc.bigInt({ min: 2n ** 53n, max: 2n ** 90n });
  const withoutBigIntegers = fc.json({ maxDepth: 4 }).filter((text) => !/(?<![.\d])\d{16}/.test(text));
  fc.assert(
    fc.property(withoutBigIntegers, bigInteger, (text, big) => {
      expect(parseJson(`[${text},${big}]`)).toEqual([JSON.parse(text), String(big)]);
    }),
    { seed: 1 },
  );
});

test("canonical text ignores the order of keys", () => {
  expect(canonicalJson({ b: [{ y: 1, x: 2 }], a: null })).toBe('{"a":null,"b":[{"x":2,"y":1}]}');
});

test("only own members exist, and __proto__ is one like any other", () => {
  const object = {};
  setMember(object, "__proto__", 1);
  expect({
    ownProto: getMember(object, "__proto__"),
    inherited: getMember({}, "constructor"),
    length: getMember([7], "length"),
    element: getMember([7], "0"),
  }).toEqual({ ownProto: 1, inherited: undefined, length: undefined, element: 7 });
});
