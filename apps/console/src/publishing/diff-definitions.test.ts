import { expect, test } from "vitest";
import { diffDefinitions } from "./diff-definitions.ts";

const changes = (before, after) => diffDefinitions(before, after).filter(({ change }) => change !== "same");

test("one line of a long prompt is one line of the diff", () => {
  const lines = Array.from({ length: 20 }, (_, index) => `line ${index}`);
  expect(changes({ prompt: lines.join("\n") }, { prompt: lines.with(19, "new").join("\n") })).toEqual([
    { change: "skipped", text: "17 unchanged lines" },
    { change: "removed", text: "  | line 19" },
    { change: "added", text: "  | new" },
  ]);
});

test("a change of type or of trailing space shows", () => {
  for (const [before, after] of [
    [5, "5"],
    [null, "null"],
    ["a", "a "],
    [{}, []],
  ])
    expect(changes({ v: before }, { v: after })).toHaveLength(2);
});

test("a reference shows as a name, and differs from another of that name", () => {
  const agent = (tool_id) => ({ tools: [{ tool_id }] });
  expect(diffDefinitions(agent("tool_a"), agent("tool_b"), () => "greet").slice(1)).toEqual([
    { change: "removed", text: "  - tool_id: greet" },
    { change: "added", text: "  - tool_id: greet" },
  ]);
});
