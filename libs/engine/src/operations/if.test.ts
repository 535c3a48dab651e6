import { say } from "@patchbay/testing/operations";
import { expect, test } from "vitest";
import { run } from "../run-tool.test-helper.ts";

const branch = async (left, op, right) => {
  const trace = await run([{ kind: "if", config: { left, op, right } }]);
  return trace.ok ? trace.steps[0].detail.branch === "then" : "fails";
};

test.each([
  ["5", "eq", 5, true],
  ["true", "eq", true, true],
  [{ a: 1, b: 2 }, "eq", { b: 2, a: 1 }, true],
  ["a", "neq", "A", true],
  [" 10 ", "gt", "9.5", true],
  ["9007199254740993", "gt", "9007199254740992", true],
  ["", "lte", 1, "fails"],
  [null, "lt", 1, "fails"],
  ["0x10", "gte", 1, "fails"],
  [0, "exists", undefined, true],
  [false, "exists", undefined, true],
  [{}, "exists", undefined, false],
  [[], "exists", undefined, false],
  [2, "in", "1, 2 ,3", true],
  [null, "in", null, false],
  ["b", "in", ["a"], false],
  ["haystack", "contains", "st", true],
  ["haystack", "contains", null, false],
  [[1, 2], "contains", "2", true],
])("%j %s %j is %s", async (left, op, right, expected) => {
  expect(await branch(left, op, right)).toBe(expected);
});

test("an operation that ends the run does so from inside a branch", async () => {
  const trace = await run([
    { kind: "if", config: { left: 1, op: "eq", right: 2 }, else: [say("bye"), { kind: "end_call" }] },
    say("never"),
  ]);
  expect(trace.outputs).toEqual([
    { kind: "say", text: "bye", wait_for_playback: false },
    { kind: "end_call" },
  ]);
  expect(trace.steps.map(({ path, status }) => `${path} ${status}`)).toEqual([
    "0 ok",
    "0.else.0 simulated",
    "0.else.1 simulated",
  ]);
});

test.each([
  ["eq", { a: "" }, false],
  ["eq", {}, false],
  ["neq", {}, true],
  ["eq", { a: "0", b: 0 }, true],
  ["contains", { a: "1234", b: "" }, false],
  ["in", { b: [""] }, false],
])("two tokens under %s with %j: %s", async (op, userdata, holds) => {
  const trace = await run([{ kind: "if", config: { left: "{{userdata.a}}", op, right: "{{userdata.b}}" } }], {
    userdata,
  });
  expect(trace.steps[0]).toMatchObject({ status: "ok", detail: { branch: holds ? "then" : "else" } });
});

test("text around two missing values does not make them equal, and a missing value is still the literal empty text", async () => {
  expect(await branch("pin:{{userdata.a}}", "eq", "pin:{{userdata.b}}")).toBe(false);
  expect(await branch("{{userdata.a}}", "eq", "")).toBe(true);
});

test("a limit that is missing fails its comparison, and so lets nothing through", async () => {
  expect(await branch("{{system_vars.run_id}}", "gt", "{{userdata.limit}}")).toBe("fails");
});
