import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { post, say } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { replies } from "@patchbay/testing/test-workspace";
import { describe, expect, test } from "vitest";
import { calling, chatWith, publishTool, results } from "./chats.test-helper.ts";

const NEVER = new Promise(() => {});

/** A turn as a voice channel would take it. */
function speak(chat, text) {
  const interruption = new AbortController();
  const heard = gate();
  const channel = { signal: interruption.signal, emit: ({ type }) => type === "delta" && heard.open() };
  return {
    interruption,
    heard,
    turn: chat.send(text, { channel }),
  };
}

describe("interruptions", () => {
  test("end_call in a discarded reply does not fire, and what was said is kept", async () => {
    const bye = await publishTool([{ kind: "end_call" }]);
    const chat = await chatWith(await scriptedModel([{ text: "Goodbye", ...calling(bye), hold: NEVER }]), [
      bye,
    ]);
    const { heard, interruption, turn } = speak(chat, "That is all");
    await heard.opened;
    interruption.abort();
    expect(await turn).toMatchObject({
      status: "done",
      items: [{ role: "user" }, { text: "Goodbye", interrupted: true }],
    });
    expect(await chat.read()).toMatchObject({ status: "active", runs: [] });
  });

  test("a booking that has started finishes, stays in the history, and is not made again", async () => {
    const answer = gate();
    const clinic = await loopbackApi(() => answer.opened.then(() => ({ ref: "B-1" })));
    const book = await publishTool([post(clinic.url)], { once: true });
    const model = await scriptedModel([calling(book), calling(book), "It is B-1."]);
    const chat = await chatWith(model, [book]);
    const first = speak(chat, "Book it");
    await clinic.nextRequest();
    first.interruption.abort();
    const second = speak(chat, "Did you book it?");
    answer.open();
    expect(replies(await first.turn)).toEqual([]);
    expect(replies(await second.turn)).toEqual(["It is B-1."]);
    expect(clinic.requests).toHaveLength(1);
    expect(results(model.requests[1])).toEqual([expect.stringContaining("B-1")]);
  });
});

describe("order", () => {
  test("a message sent during a turn waits for it", async () => {
    const finish = gate();
    const model = await scriptedModel([{ text: "One.", hold: finish.opened }, "Two."]);
    const chat = await chatWith(model);
    const first = chat.send("a", { messageId: "m" });
    await model.nextRequest();
    const others = [chat.send("b"), chat.send("a", { messageId: "m" })];
    finish.open();
    expect((await Promise.all([first, ...others])).map(replies)).toEqual([["One."], ["Two."], ["One."]]);
    expect(model.requests[1].messages.map(({ text }) => text)).toEqual(["a", "One.", "b"]);
  });

  test("tools run side by side, equal ones once, and lines keep their order", async () => {
    const both = gate();
    const api = await loopbackApi(
      () => (api.requests.length === 2 && both.open(), both.opened.then(() => ({}))),
    );
    const phrase = { kind: "generate_reply", config: { instructions: "Ask them to hold." } };
    const a = await publishTool([phrase, say("Fixed."), post(`${api.url}/a`)], { silent: true });
    const b = await publishTool([post(`${api.url}/b`)], { silent: true });
    const model = await scriptedModel([calling(a, b, a), "Please hold."]);
    expect(replies(await (await chatWith(model, [a, b])).send("Go"))).toEqual(["Please hold.", "Fixed."]);
    expect(api.requests).toHaveLength(2);
    expect(model.requests[1].messages.at(-1).text).toContain("Ask them to hold.");
  });
});

test("a silent write whose outcome is unknown prompts no reply, and the model reads of it in its next turn", async () => {
  const crm = await loopbackApi((_, response) => void response.writeHead(500).end());
  const log = await publishTool([post(crm.url, {}, { on_error: "continue", silent: true }), say("Noted.")]);
  const model = await scriptedModel([calling(log), "I am not sure."]);
  const chat = await chatWith(model, [log]);
  expect(replies(await chat.send("Note this"))).toEqual(["Noted."]);
  await chat.send("Did it work?");
  expect(results(model.requests[1])).toEqual([expect.stringContaining("the outcome is unknown")]);
});
