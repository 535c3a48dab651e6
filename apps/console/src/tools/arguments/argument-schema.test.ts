import { expect, test } from "vitest";
import { changeType, addArgument, listArguments, removeArgument, renameArgument } from "./argument-schema.ts";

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

test("another type keeps the limits that it can use, and a list is of the old type", () => {
  const size = { type: "number", description: "Size", enum: [2, 4], default: 2, maximum: 4 };
  expect(changeType(size, "integer")).toEqual({ ...size, type: "integer" });
  expect(changeType(size, "string")).toEqual({
    type: "string",
    description: "Size",
    enum: ["2", "4"],
    default: "2",
  });
  expect(changeType(changeType(size, "array"), "number")).toEqual(size);
});
