import { walkOperations } from "@patchbay/definitions";
import fc from "fast-check";
import { expect, test } from "vitest";
import { moveOperation, nextPlace, operationAt, stepOfFinding } from "./tree-edits.ts";

const say = (text) => ({ kind: "say", config: { text } });
const branch = (text, then, otherwise) => ({ kind: "if", config: { text }, then, else: otherwise });
const TREE = [say("a"), branch("b", [say("c"), branch("d", [], [say("e")])], []), say("f")];
const textsOf = (tree) =>
  [...walkOperations(tree)].map(({ operation }) => operation.config.text).sort((a, b) => a.localeCompare(b));

test("moving down visits every place, and moving up retraces it", () => {
  let placed = { tree: [say("x"), branch("b", [say("c")], [])], path: [0] };
  const walk = (direction) => {
    const visited = [];
    for (let to; (to = nextPlace(placed.tree, placed.path, direction)); visited.push(placed.path.join("."))) {
      placed = moveOperation(placed.tree, placed.path, to);
    }
    return visited;
  };
  expect(walk(1)).toEqual(["0.then.0", "0.then.1", "0.else.0", "1"]);
  expect(walk(-1)).toEqual(["0.else.0", "0.then.1", "0.then.0", "0"]);
});

test("no series of moves loses or copies a step", () => {
  const moves = fc.array(fc.tuple(fc.nat(5), fc.nat(5)));
  fc.assert(
    fc.property(moves, (pairs) => {
      let tree = TREE;
      for (const [from, to] of pairs) {
        const steps = [...walkOperations(tree)];
        const moved = moveOperation(tree, steps[from].path, steps[to].path);
        if (moved) expect(operationAt(moved.tree, moved.path)).toBe(steps[from].operation);
        tree = moved?.tree ?? tree;
      }
      expect(textsOf(tree)).toEqual(textsOf(TREE));
    }),
    { seed: 1 },
  );
});

test("a finding belongs to the innermost step", () => {
  expect(["operations.12.else.0.config.body.then.1", "operations", "name"].map(stepOfFinding)).toEqual([
    "12.else.0",
    undefined,
    undefined,
  ]);
});
