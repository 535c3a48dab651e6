import fc from "fast-check";
import { expect, test } from "vitest";
import { compileArguments } from "../compile-arguments.ts";

const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const closed = (properties, required = []) => object(properties, { required, additionalProperties: false });
const text = { type: "string" };
const limit = { type: "integer", default: 3 };
const BIG = "9007199254740993";

test.each([
  ["a default applies", object({ limit, q: text }), { limit: null, q: null }, { limit: 3 }],
  [
    "in an array",
    object({ a: { items: object({ limit }) } }),
    { a: [{ limit: null }] },
    { a: [{ limit: 3 }] },
  ],
  ["in a tuple", object({ a: { prefixItems: [object({ q: text })] } }), { a: [{ q: null }] }, { a: [{}] }],
  ["in a map", { additionalProperties: object({ q: text }) }, { a: { q: null }, b: null }, { a: {} }],
  ["under a pattern", { patternProperties: { "^x": text } }, { x1: null, y: null }, { y: null }],
  ["an enum", object({ size: { enum: ["s"] }, one: { const: 0 } }), { size: null, one: null }, {}],
  ["allOf", { allOf: [object({ limit }), object({ q: text })] }, { limit: null, q: null }, { limit: 3 }],
  [
    "a pointer",
    object(
      { a: { $ref: "#/$defs/a~1b c" } },
      { $defs: { "a/b c": object({ limit }), unused: { $ref: "nowhere" } } },
    ),
    { a: { limit: null } },
    { a: { limit: 3 } },
  ],
  [
    "an anchor and an id",
    object(
      { a: { $ref: "#here" }, b: { $ref: "other" } },
      {
        $id: "https://example.com/root",
        $defs: {
          a: { $anchor: "here", ...text },
          b: object({ c: { $ref: "#/$defs/c" } }, { $id: "other", $defs: { c: text } }),
        },
      },
    ),
    { a: null, b: { c: null } },
    { b: {} },
  ],
  ["recursion", object({ next: { $ref: "#" } }), { next: { next: { next: null } } }, { next: { next: {} } }],
  [
    "a nullable object",
    object(
      { default: { anyOf: [{ $ref: "#/$defs/a" }, { type: "null" }] } },
      { $defs: { a: closed({ q: text }) } },
    ),
    { default: { q: null } },
    { default: {} },
  ],
  [
    "the arguments of a choice that was not taken",
    { oneOf: [closed({ email: text }, ["email"]), closed({ phone: text }, ["phone"])] },
    { email: null, phone: "1" },
    { phone: "1" },
  ],
  [
    "one of two is required",
    object({ email: text, phone: text }, { oneOf: [{ required: ["email"] }, { required: ["phone"] }] }),
    { email: null, phone: "1" },
    { phone: "1" },
  ],
  [
    "a condition",
    { if: object({ kind: { const: "a" } }), then: object({ limit }) },
    { kind: "a", limit: null },
    { kind: "a", limit: 3 },
  ],
  [
    "a big integer beside it",
    object({ id: { type: "integer" }, limit }),
    { id: BIG, limit: null },
    { id: BIG, limit: 3 },
  ],
])("null is left out: %s", (_, schema, given, value) => {
  expect(compileArguments(schema)(given)).toEqual({ value });
});

test.each([
  {},
  { type: ["string", "null"], default: "x" },
  { type: "string", nullable: true },
  { enum: ["s", null] },
  { anyOf: [text, { type: "null" }] },
  { not: text },
])("null stays where %j allows it", (a) => {
  expect(compileArguments(object({ a, b: text }))({ a: null, b: null })).toEqual({ value: { a: null } });
});

test("the choice that a value fits says what its null means", () => {
  const kind = (name, note) => closed({ kind: { const: name }, note, q: text }, ["kind"]);
  const check = compileArguments({ oneOf: [kind("add", text), kind("edit", { type: ["string", "null"] })] });
  expect(check({ kind: "add", note: null, q: null })).toEqual({ value: { kind: "add" } });
  expect(check({ kind: "edit", note: null, q: null })).toEqual({ value: { kind: "edit", note: null } });
});

test.each([
  [closed({ limit }, ["limit"]), { limit: null }, "argument 'limit' must be integer"],
  [
    { allOf: [object({ limit }), { required: ["limit"] }] },
    { limit: null },
    "argument 'limit' must be integer",
  ],
  [object({ a: { items: text } }), { a: [null] }, "argument 'a.0' must be string"],
  [closed({}), { typo: null }, "argument 'typo' is not allowed"],
])("null is refused where nothing optional is left out: %#", (schema, given, error) => {
  expect(compileArguments(schema)(structuredClone(given))).toEqual({ value: given, error });
});

test("a big integer fits a choice, and any number of them keep their digits", () => {
  const ids = Array(500).fill(BIG);
  const schema = object({ ids: { items: { anyOf: [{ type: "integer" }, { type: "null" }] } }, limit });
  expect(compileArguments(schema)({ ids: [...ids] })).toEqual({ value: { ids, limit: 3 } });
});

test("large arguments are checked up to their first error", () => {
  const check = compileArguments(object({ a: { items: text } }));
  expect(check({ a: Array(1_000_000).fill(1) }).error).toBe("argument 'a.0' must be string");
});

test("null for any optional argument gives what leaving it out gives", () => {
  const leaf = fc.record({
    schema: fc.constantFrom(limit, { type: "integer" }),
    given: fc.constant(1),
    plain: fc.constant(1),
  });
  const { tree } = fc.letrec((tie) => ({
    tree: fc
      .tuple(
        fc.dictionary(
          fc.constantFrom("a", "b", "const"),
          fc.tuple(fc.oneof({ maxDepth: 3 }, leaf, tie("tree")), fc.boolean()),
        ),
        fc.constantFrom("plain", "allOf", "anyOf", "oneOf", "items"),
      )
      .map(([members, wrapper]) => {
        const pick = (read) =>
          Object.fromEntries(
            Object.entries(members)
              .map(([key, member]) => [key, read(...member)])
              .filter(([, value]) => value !== undefined),
          );
        const schema = closed(pick((member) => member.schema));
        const given = pick((member, isLeftOut) => (isLeftOut ? null : member.given));
        const plain = pick((member, isLeftOut) => (isLeftOut ? undefined : member.plain));
        if (wrapper === "items")
          return { schema: { type: "array", items: schema }, given: [given], plain: [plain] };
        const choices = wrapper === "allOf" ? [schema] : [text, schema];
        return { schema: wrapper === "plain" ? schema : { [wrapper]: choices }, given, plain };
      }),
  }));
  fc.assert(
    fc.property(tree, ({ schema, given, plain }) => {
      const check = compileArguments(object({ it: schema }));
      expect(check({ it: structuredClone(given) })).toEqual({
        value: check({ it: structuredClone(plain) }).value,
      });
    }),
    { seed: 13, numRuns: 60 },
  );
});
