import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import {
  agentConfigSchema,
  parseBounded,
  toFindings,
  toolDefinitionSchema,
  userdataPatchSchema,
} from "./index.ts";

const many = (item, count = 5000) => Array(count).fill(item);
const keyed = (value, prefix = "k") => Object.fromEntries(many(value).map((_, n) => [prefix + n, value]));

test.each([
  ["an array", (item) => z.array(item), many(1)],
  ["a record", (item) => z.record(z.string(), item), keyed(1)],
  ["arrays in arrays", (item) => z.array(z.array(z.array(item))), many(many(many(1, 20), 20), 20)],
  ["wrappers", (item) => z.object({ a: z.array(item).nullable().default([]) }).prefault({}), { a: many(1) }],
  ["a union", (item) => z.union([z.string(), z.lazy(() => z.array(item))]), many(1)],
  ["a pipe", (item) => z.array(item).transform((items) => items.length), many(1)],
])("no item past the hundredth bad one is read: %s", (_, wrap, value) => {
  let reads = 0;
  const item = z.number().refine(() => ++reads < 0);
  expect(parseBounded(wrap(item), value).success).toBe(false);
  expect(reads).toBe(100);
});

const tool = (config) => ({
  name: "t",
  operations: [{ kind: "http", config: { url: "x", method: "POST", ...config } }],
});
test.each([
  ["reserved keys", userdataPatchSchema, { set: keyed(1, "_patchbay") }],
  ["templates", toolDefinitionSchema, tool({ body: many("{{nothing.a}}") })],
  ["headers", toolDefinitionSchema, tool({ headers: keyed("x", "a b") })],
  ["a prompt", agentConfigSchema, { prompt: "{{args.a}}".repeat(500) }],
])("a check of %s stops at 100 issues", (_, schema, value) => {
  expect(parseBounded(schema, value).error.issues).toHaveLength(100);
});

test("unknown keys give 100 findings", () => {
  expect(toFindings(parseBounded(userdataPatchSchema, keyed(1)).error)).toHaveLength(100);
});

test("an array that is too long is refused for that alone", () => {
  expect(parseBounded(z.array(z.string()).max(10), many(1)).error.issues).toMatchObject([
    { code: "too_big" },
  ]);
});

test("each parse gets a default of its own, and the input stays as it is", () => {
  const schema = z.object({ list: z.array(z.string()).default([]), names: z.array(z.string().trim()) });
  const given = { names: [" a "] };
  parseBounded(schema, given).data.list.push("x");
  expect(parseBounded(schema, given).data).toEqual({ list: [], names: ["a"] });
  expect(given).toEqual({ names: [" a "] });
});

test("below the bound, the result is zod's own", () => {
  const row = z.strictObject({
    a: z.int().default(1),
    b: z.record(z.string(), z.array(z.string())).optional(),
  });
  const schema = z.array(row).max(3);
  const strings = fc.array(fc.oneof(fc.string(), fc.constant(1)), { maxLength: 2 });
  const b = fc.oneof(
    fc.dictionary(fc.constantFrom("x", "y", "__proto__"), strings),
    fc.constantFrom(null, []),
  );
  const rows = fc.array(fc.record({ a: fc.constantFrom(2, "x"), b }, { requiredKeys: [] }), { maxLength: 4 });
  const outcome = ({ data, error }) => (error ? toFindings(error) : data);
  fc.assert(
    fc.property(rows, (value) => {
      expect(outcome(parseBounded(schema, value))).toEqual(outcome(schema.safeParse(value)));
    }),
    { seed: 13, numRuns: 500 },
  );
});
