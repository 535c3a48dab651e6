import { said, say } from "@patchbay/testing/operations";
import { expect, test } from "vitest";
import { run } from "./run-tool.test-helper.ts";

const json_schema = {
  $schema: "http://json-schema.org/draft-07/schema#",
  type: "object",
  properties: {
    id: { type: "integer", minimum: 1 },
    code: { type: "string" },
    size: { enum: ["s", "m"], default: "m" },
  },
  required: ["id"],
  additionalProperties: false,
};
const check = (input) => run([say("{{args.id}} {{args.size}}")], { arguments: input }, { json_schema });

test("JSON text is parsed, defaults apply, and a big integer is still an integer", async () => {
  expect(said(await check('{"id":9007199254740993,"code":"9007199254740993"}'))).toEqual([
    "9007199254740993 m",
  ]);
});

test.each([
  ["", "argument 'id' is required"],
  [{ id: "7" }, "argument 'id' must be integer"],
  ['{"id":-9007199254740993}', "argument 'id' must be >= 1"],
  [
    { id: 1, size: "xl", extra: 1 },
    `argument 'extra' is not allowed; argument 'size' must be one of ["s","m"]`,
  ],
  ['{"id":', "not valid JSON"],
  [[1], "must be a JSON object"],
])("%j is refused", async (input, error) => {
  expect(await check(input)).toMatchObject({
    error_type: "invalid_arguments",
    error: expect.stringContaining(error),
    steps: [],
  });
});

test.each([
  ["^(a+)+$", `${"a".repeat(5000)}!`, "must match pattern"],
  ["^(?!b)(a+)+$", `${"a".repeat(60)}!`, "could not be checked"],
  ["^(?!b)\\p{L}+$", "été", undefined],
  ["^\\p{L}+\\u0021$", "été!", undefined],
])("the pattern %s ends, whatever the value", async (pattern, text, error) => {
  const json_schema = {
    properties: { text: { type: "string", pattern }, other: { type: "string", pattern: "^x$" } },
  };
  const trace = await run([say("x")], { arguments: { text, other: "x" } }, { json_schema });
  expect(trace.error).toEqual(error ? expect.stringContaining(error) : null);
});

test("a schema that refers to itself without end fails the run, not the server", async () => {
  expect((await run([say("x")], {}, { json_schema: { allOf: [{ $ref: "#" }] } })).error).toContain(
    "could not be checked",
  );
});

test("a schema that cannot be used is a finding, and fails a draft's run", async () => {
  const trace = await run([say("x")], {}, { json_schema: { properties: { a: { type: "text" } } } });
  expect(trace).toMatchObject({
    error_type: "tool_config",
    error: expect.stringContaining("json_schema/properties/a/type"),
  });
});
