import { expect, test } from "vitest";
import { renameMember, setIn } from "./cursor.ts";
import { withValue } from "./unfinished.ts";

const document = { steps: [{ body: null }, { body: null, ids: [1, 2, 3], fields: { a: 1, b: 1 } }] };
const [first, second] = document.steps;
const rename = renameMember(second.fields, "a", "c");

test.each([
  ["an edit beside it", ["steps", 0, "body"], ["steps", 0, "url"], "x", ["steps", 0, "body"]],
  ["a move", ["steps", 0, "body"], ["steps"], [second, first], ["steps", 1, "body"]],
  [
    "a move into a branch",
    ["steps", 0, "body"],
    ["steps"],
    [{ else: [first] }],
    ["steps", 0, "else", 0, "body"],
  ],
  ["the removal of an earlier step", ["steps", 1, "body"], ["steps", 0], undefined, ["steps", 0, "body"]],
  ["the removal of its step", ["steps", 0, "body"], ["steps", 0], undefined, undefined],
  [
    "the removal of an earlier item",
    ["steps", 1, "ids", 2],
    ["steps", 1, "ids", 0],
    undefined,
    ["steps", 1, "ids", 1],
  ],
  ["a new name", ["steps", 1, "fields", "a"], ["steps", 1, "fields"], rename, ["steps", 1, "fields", "c"]],
  [
    "the removal of its member",
    ["steps", 1, "fields", "a"],
    ["steps", 1, "fields", "a"],
    undefined,
    undefined,
  ],
  ["another value", ["steps", 0, "body"], ["steps", 0, "body"], "x", undefined],
])("unfinished text after %s", (_name, path, written, value, expected) => {
  const edited = { value: document, unfinished: [{ path, syntax: "json", text: "{", problem: "" }] };
  expect(withValue(edited, setIn(document, written, value)).unfinished[0]?.path).toEqual(expected);
});
