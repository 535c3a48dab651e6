import { expect, test } from "vitest";
import { agent, handoff, user } from "./items.test-helper.ts";
import { MAX_HISTORY_CHARACTERS, visibleItems } from "./visible-items.ts";

function shown(all) {
  const { items, ...rest } = visibleItems(all);
  return { ...rest, texts: items.flatMap(({ text }) => text ?? []) };
}

test.each([
  [{ context: "transcript" }, ["one", "1", "two", "three"], undefined],
  [{ context: "transcript", recent_turns: 1 }, ["two", "three"], undefined],
  [{ context: "summary", summary: "So far." }, ["three"], "So far."],
  [{ context: "summary", summary: "So far.", recent_turns: 9 }, ["one", "1", "two", "three"], "So far."],
  [{ context: "none", summary: "So far.", recent_turns: 1 }, ["three"], undefined],
])("a handoff with %j shows %j", (config, texts, summary) => {
  const all = [user("one"), agent("1"), user("two"), handoff(config), user("three")];
  expect(shown(all)).toEqual({ texts, summary, isCut: false });
});

test("only the last handoff narrows what is shown", () => {
  const all = [user("one"), handoff({ context: "none" }), user("two"), handoff({ context: "transcript" })];
  expect(shown(all).texts).toEqual(["one", "two"]);
});

test("a long chat loses its oldest turns, each as a whole", () => {
  const all = [user("x".repeat(MAX_HISTORY_CHARACTERS)), agent("1"), user("two"), agent("2")];
  expect(shown(all)).toMatchObject({ texts: ["two", "2"], isCut: true });
});

test("the newest turn is shown however long it is", () => {
  const all = [user("one"), user("two"), agent("x".repeat(MAX_HISTORY_CHARACTERS + 1))];
  expect(visibleItems(all).items.map(({ id }) => id)).toEqual([all[1].id, all[2].id]);
});
