import { expect, test } from "vitest";
import { addArgument, listArguments, removeArgument, renameArgument } from "./argument-schema.ts";

test("an argument is added to an empty schema", () => {
  expect(renameArgument(addArgument({}), "", "id")).toEqual({
    type: "object",
    properties: { id: { type: "string" } },
    required: ["id"],
  });
});

test("edits keep the order, and the keywords that the builder does not know", () => {
  const schema = { $defs: { day: {} }, properties: { a: { $ref: "#/$defs/day" }, b: true }, required: ["a"] };
  const renamed = renameArgument(schema, "a", "z");
  expect(listArguments(renamed)).toMatchObject([
    { name: "z", isRequired: true },
    { name: "b", isRequired: false },
  ]);
  expect(renameArgument(renamed, "z", "a")).toEqual(schema);
  expect(removeArgument(schema, "a")).toEqual({ $defs: { day: {} }, properties: { b: true } });
});
