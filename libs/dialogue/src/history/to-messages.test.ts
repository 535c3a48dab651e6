import { expect, test } from "vitest";
import { agent, system, toolCall, toolResult, user } from "./items.test-helper.ts";
import { toMessages } from "./to-messages.ts";

test("what was said while a tool ran does not come between the call and its result", () => {
  const call = toolCall("a", { slot: 1 });
  const items = [agent("Sure."), call, agent("Looking."), system("Be brief."), toolResult(call, "B-1")];
  expect(toMessages(items)).toMatchObject([
    {
      role: "assistant",
      content: [{ text: "Sure." }, { text: "Looking.\n" }, { toolCallId: "a", input: { slot: 1 } }],
    },
    { role: "tool", content: [{ toolCallId: "a", output: { value: "B-1" } }] },
    { role: "system", content: "Be brief." },
  ]);
});

test("a tool call with no result yet gets one that says so", () => {
  expect(toMessages([toolCall("a"), user("Well?"), agent("Soon.")])).toMatchObject([
    { role: "assistant", content: [{ type: "tool-call" }] },
    { role: "tool", content: [{ output: { value: "The tool is still running." } }] },
    { role: "user" },
    { role: "assistant", content: [{ text: "Soon." }] },
  ]);
});

test("an id that a model repeats is replaced, in the call and in its result", () => {
  const [first, second] = [toolCall("call_0"), toolCall("call_0")];
  const messages = toMessages([first, toolResult(first, "1"), second, toolResult(second, "2")]);
  expect(messages.map(({ content }) => content[0].toolCallId)).toEqual([
    "call_0",
    "call_0",
    second.id,
    second.id,
  ]);
});

test("arguments that are no object go back as an empty one", () => {
  expect(toMessages([toolCall("a", '{"id":')])[0].content[0].input).toEqual({});
});

test("a blank line is left out", () => {
  expect(toMessages([user(" \n"), agent("")])).toEqual([]);
});
