import { toolDefinitionSchema } from "@patchbay/definitions";
import { expect, test } from "vitest";
import { setIn } from "../forms/cursor.ts";
import { scopeAt } from "./scope-at.ts";

const set = (key) => ({ kind: "set_variable", config: { store: "tooldata", key, value: 1 } });
const tool = toolDefinitionSchema.parse({
  name: "t",
  operations: [
    set("a"),
    { kind: "if", config: { left: 1, op: "exists" }, then: [set("b")], else: [set("c")] },
    set("d"),
  ],
});
const keysAt = (definition, step, seen) =>
  scopeAt(definition, step, { secrets: [], vars: [], userdata: [], seen })
    .map(({ name }) => name)
    .filter((name) => name.startsWith("tooldata"));

test("a step sees what came before it, and not the other branch", () => {
  expect(keysAt(tool, "1.else.0")).toEqual(["tooldata.a"]);
  expect(keysAt(tool, "2")).toEqual(["tooldata.a", "tooldata.b", "tooldata.c"]);
});

test("a half-typed step still gives its key", () => {
  expect(keysAt(setIn(tool, ["operations", 0, "config", "value"], "{{"), "1")).toEqual(["tooldata.a"]);
});

test("the last run shows what is inside a value", () => {
  expect(keysAt(tool, "1", { tooldata: { a: [{ id: 1 }, { id: 2 }] }, userdata: {} })).toEqual([
    "tooldata.a",
    "tooldata.a.0",
    "tooldata.a.0.id",
  ]);
});
