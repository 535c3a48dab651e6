import fc from "fast-check";
import { expect, test } from "vitest";
import { compileJson } from "./compile-json.ts";
import { compileValue } from "./compile-value.ts";

const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom('"', "\\", "\n", "\0", "\x7f", "\ud800", "😀", "a") }),
);
const token = fc.constantFrom(
  "{{args.a}}",
  "{{args.b}}",
  "{{args.b?}}",
  "{{args.none}}",
  "{{args.none?}}",
  '{{args.a ?? "x"}}',
);
const { source } = fc.letrec((tie) => ({
  source: fc.oneof(
    { maxDepth: 3 },
    token,
    fc.array(fc.oneof(token, fc.constantFrom('say "', "\\ ", "\n", "é"))).map((parts) => parts.join("")),
    fc.constantFrom(null, true, 1.5),
    fc.array(tie("source"), { maxLength: 4 }),
    fc.dictionary(fc.oneof(text, fc.constantFrom("__proto__", "2", "1")), tie("source"), { maxKeys: 4 }),
  ),
}));
const value = fc.oneof(text, fc.jsonValue({ maxDepth: 2 }));

test("gives the same text as serializing the rendered value", () => {
  fc.assert(
    fc.property(source, value, value, (template, a, b) => {
      const scope = { args: { a, b } };
      expect(compileJson(template)(scope)).toBe(JSON.stringify(compileValue(template)(scope)));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
