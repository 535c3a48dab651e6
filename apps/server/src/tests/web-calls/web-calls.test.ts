import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, publish, say, set } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { fakeUtterance, startSpeech, wordsIn, type SpeechOptions } from "@patchbay/testing/start-speech";
import { suiteServer } from "@patchbay/testing/suite-server";
import { TestPage } from "@patchbay/testing/test-page";
import { replies, unique } from "@patchbay/testing/test-workspace";
import { expect, onTestFinished, test } from "vitest";

const { server, workspace } = await suiteServer();
const JPEG = Buffer.from([0xff, 0xd8, 0xff, 0xe0, 1, 2]).toString("base64");

async function speechService(options?: SpeechOptions) {
  const speech = await startSpeech(options);
  onTestFinished(() => speech.close());
  return speech;
}

async function joinCall(steps, config = {}, start = {}) {
  const model = await scriptedModel(steps, { rest: "A summary." });
  const { voice } = await speechService();
  const agent_id = await workspace.agent({ model: model.config, voice, ...config });
  const minted = await server.ok("POST", "/v1/calls/token", { agent_id, ...start });
  const path = `/v1/calls/${minted.id}`;
  return { model, minted, path, page: await TestPage.join(minted), read: () => server.ok("GET", path) };
}

const errorsOf = ({ items }) => items.filter(({ type }) => type === "error").map(({ message }) => message);
const calling = (tool) => ({ toolCalls: [{ name: tool.name }] });

test.each(["openai", "openai-compatible", "deepgram", "elevenlabs"] as const)(
  "%s hears and speaks, with the workspace's key",
  async (provider) => {
    const speech = await speechService({ provider });
    const secret = unique("KEY").toUpperCase();
    await server.ok("POST", "/v1/secrets", { name: secret, value: "speech-key" });
    const api_key = `{{secrets.${secret}}}`;
    const voice = {
      speech_to_text: { ...speech.voice.speech_to_text, api_key },
      text_to_speech: { ...speech.voice.text_to_speech, api_key },
    };
    const { page, model } = await joinCall(["Fine."], { greeting: "Hello.", voice });
    expect(await page.listen()).toBe("Hello.");
    page.speak("How are you?");
    expect(await page.listen()).toBe("Fine.");
    expect(model.requests[0].messages.at(-1)).toMatchObject({ role: "user", text: "How are you?" });
    expect(speech.keys).toEqual(["speech-key", "speech-key", "speech-key"]);
    const { items } = await server.ok("GET", "/v1/secrets?limit=100");
    expect(items.find(({ name }) => name === secret).used_by).toMatchObject([{ type: "agent" }]);
  },
);

test("publishing refuses a voice whose secret does not exist", async () => {
  const voice = { text_to_speech: { provider: "openai", name: "tts-1", api_key: "{{secrets.MISSING}}" } };
  const { id } = await server.ok("POST", "/v1/agents", { name: unique("agent"), config: { voice } });
  const { body } = await server.request("POST", `/v1/agents/${id}/publish`);
  expect(body.issues).toMatchObject([
    { path: "config.voice.text_to_speech.api_key", code: "unknown_secret" },
  ]);
});

test("speech starts with the first sentence, and an interruption keeps only what was played", async () => {
  const { page, model, read } = await joinCall([
    { text: "Dr. Okafor is free. One two six ten. Never heard. And", hold: new Promise(() => {}) },
    "Sure.",
  ]);
  page.speak("When?");
  expect(await page.listen()).toBe("Dr. Okafor is free.");
  const { clip } = await page.next("clip");
  page.send({ type: "cut_in", clip, progress: 0.5 });
  await page.next("clear");
  await model.requests[0].closed;
  page.send({ type: "text", text: "Stop" });
  await page.read("Sure.");
  expect(model.requests[1].messages.map(({ text }) => text)).toEqual([
    "When?",
    "Dr. Okafor is free. One two",
    "Stop",
  ]);
  expect(page.received).toContainEqual({
    type: "line",
    line: expect.objectContaining({ text: "Dr. Okafor is free. One two", interrupted: true }),
  });
  expect(replies(await read())[0]).toBe("Dr. Okafor is free. One two");
});

test("after a noise that was no words, the agent goes on", async () => {
  const { page } = await joinCall(["As I was saying."], { greeting: "A long greeting." });
  page.send({ type: "cut_in", clip: (await page.next("clip")).clip, progress: 0.4 });
  page.speak("");
  expect(await page.listen()).toBe("As I was saying.");
});

test("say plays while the tree runs, and wait_for_playback and disable_interruptions hold", async () => {
  const answer = gate<object>();
  const api = await loopbackApi(() => answer.opened);
  const notice = { kind: "say", config: { text: "This is recorded.", wait_for_playback: true } };
  const tool = await workspace.tool([notice, say("One moment."), get(api.url), say("Booked.")], {
    disable_interruptions: true,
    silent: true,
  });
  const { page } = await joinCall([calling(tool)], { tools: [tool.ref] });
  page.speak("Book it");
  const { clip } = await page.next("clip");
  page.send({ type: "cut_in", clip, progress: 0.1 });
  await page.settle();
  expect(api.requests).toEqual([]);
  page.send({ type: "played", clip });
  await api.nextRequest();
  expect(await page.listen()).toBe("One moment.");
  answer.open({});
  expect(await page.listen()).toBe("Booked.");
  expect(page.received).not.toContainEqual({ type: "clear" });
});

test("the page follows its readable keys, gets no tool items, and hears the goodbye before the end", async () => {
  const tool = await workspace.tool([
    set("cart", 2),
    set("risk", "hidden"),
    say("Bye."),
    { kind: "end_call", config: {} },
  ]);
  const { page, path } = await joinCall([calling(tool)], { tools: [tool.ref] }, { readable_keys: ["cart"] });
  expect((await page.next("userdata")).userdata).toEqual({});
  await server.ok("PATCH", `${path}/userdata`, { set: { cart: 1 } });
  expect((await page.next("userdata")).userdata).toEqual({ cart: 1 });
  page.speak("Done");
  expect((await page.next("userdata")).userdata).toEqual({ cart: 2 });
  expect(await page.listen()).toBe("Bye.");
  expect(await page.next("ended")).toMatchObject({ reason: "end_call" });
  expect(JSON.stringify(page.received)).not.toMatch(new RegExp(`hidden|${tool.name}`));
});

test("frontend_rpc gets the page's answer, its failure, or a timeout", async () => {
  const rpc = {
    kind: "frontend_rpc",
    config: { method: "cart", payload: { full: true }, timeout: 1 },
    ...publish("total"),
  };
  const tool = await workspace.tool([rpc, say("It is {{tooldata.total}}.")], { silent: true });
  const { page, read } = await joinCall(
    [calling(tool), calling(tool), "It failed.", calling(tool), "No answer."],
    { tools: [tool.ref], voice: null },
  );
  page.send({ type: "text", text: "Total?" });
  const request = await page.next("rpc");
  expect(request).toMatchObject({ method: "cart", payload: { full: true } });
  page.send({ type: "rpc_result", id: request.id, result: { total: 12 } });
  await page.read("It is 12.");
  page.send({ type: "text", text: "Again" });
  page.send({ type: "rpc_result", id: (await page.next("rpc")).id, error: "No cart" });
  await page.read("It failed.");
  page.send({ type: "text", text: "Once more" });
  await page.read("No answer.");
  expect((await read()).runs.map(({ error_type }) => error_type)).toEqual([
    null,
    "endpoint_error",
    "timeout",
  ]);
});

test("a failed transcription or synthesis is recorded, and the call goes on", async () => {
  const failOn = (words) => {
    if (words.startsWith("Bad")) throw new Error("provider detail");
    return words;
  };
  const { voice } = await speechService({
    hear: (wav) => failOn(wordsIn(wav)),
    speak: (text) => fakeUtterance(failOn(text)),
  });
  const { page, read } = await joinCall(["Bad line. Good line."], { voice });
  page.speak("Bad words");
  expect((await page.next("problem")).code).toBe("TRANSCRIPTION_FAILED");
  page.speak("Good words");
  expect(await page.listen()).toBe("Good line.");
  await expect
    .poll(async () => errorsOf(await read()))
    .toEqual([
      "Speech-to-text failed: status 500: provider detail",
      "Text-to-speech failed: status 500: provider detail",
    ]);
  expect(JSON.stringify(page.received)).not.toContain("provider detail");
});

test("each turn has the newest frame alone, and a model that refuses images goes on without", async () => {
  const refusal = { status: 400, body: { error: { message: "No image input" } } };
  const { page, model, read } = await joinCall(
    ["A cat.", refusal, "I cannot see.", "Still not."],
    { voice: null },
    { video: true },
  );
  page.send({ type: "frame", jpeg: "/9j/AAAA" });
  page.send({ type: "frame", jpeg: JPEG });
  for (const line of ["A cat.", "I cannot see.", "Still not."]) {
    page.send({ type: "text", text: "What is this?" });
    await page.read(line);
  }
  expect(model.requests[0].text).toContain(JPEG);
  expect(
    model.requests.map(({ messages }) => messages.reduce((sum, { images = 0 }) => sum + images, 0)),
  ).toEqual([1, 1, 0, 0]);
  expect(errorsOf(await read())).toEqual([expect.stringContaining("refused a video frame")]);
});

test("a short disconnection resumes, with no second greeting, and a long one ends the call", async () => {
  const contact_key = unique("person");
  const { page, minted, read, model } = await joinCall(
    ["First. Second.", "Second."],
    { greeting: "Hello." },
    { contact_key, userdata: { plan: "gold" } },
  );
  await page.listen();
  page.speak("Go");
  await page.listen();
  await page.read("First. Second.");
  await page.settle();
  page.socket.terminate();

  const again = await TestPage.join(minted);
  expect(await again.listen()).toBe("Second.");
  expect(model.requests[1].messages.map(({ text }) => text.trim()).slice(0, 3)).toEqual([
    "Hello.",
    "Go",
    "First.",
  ]);

  server.services.calls.resumeWindowMs = 0;
  onTestFinished(() => {
    delete server.services.calls.resumeWindowMs;
  });
  const third = await TestPage.join(minted);
  expect(await again.next("refused")).toMatchObject({ code: "CONFLICT" });
  await again.closed;
  expect((await read()).status).toBe("active");
  third.socket.terminate();
  await expect.poll(read, { timeout: 10_000 }).toMatchObject({
    close_reason: "connection_lost",
    contact_userdata: { plan: "gold" },
    summary: "A summary.",
  });
  expect(await new TestPage(minted).next("ended")).toMatchObject({ reason: "connection_lost" });
});

test("the socket refuses a wrong token, bad messages and a flood", async () => {
  const { page, minted } = await joinCall([]);
  const other = await joinCall([]);
  expect(await new TestPage({ url: minted.url, token: server.key }).next("refused")).toMatchObject({
    code: "UNAUTHORIZED",
  });
  expect(await new TestPage({ url: minted.url, token: other.minted.token }).next("refused")).toMatchObject({
    code: "FORBIDDEN",
  });

  const refused = [
    ["{", "BAD_REQUEST"],
    [JSON.stringify({ type: "text", text: " " }), "BAD_REQUEST"],
    [Buffer.from("not a sound"), "BAD_REQUEST"],
    [fakeUtterance("x".repeat(2 ** 20)), "PAYLOAD_TOO_LARGE"],
    [JSON.stringify({ type: "frame", jpeg: JPEG }), "FORBIDDEN"],
  ];
  for (const [message, code] of refused) {
    page.socket.send(message);
    expect((await page.next("problem")).code).toBe(code);
  }
  for (let count = 0; count < 1200; count++) page.send({ type: "played", clip: 0 });
  expect(await page.next("refused")).toMatchObject({ code: "TOO_MANY_REQUESTS" });
});

test("a call resumes after a restart, which a page that has gone silent does not hold up", async () => {
  const tool = await workspace.tool([say("Noted.")]);
  const { page, minted, path, model } = await joinCall([calling(tool), "Yes."], { tools: [tool.ref] });
  page.speak("Note this");
  await page.listen();
  await page.settle();
  page.socket.pause();
  await server.restart();
  page.socket.terminate();

  const again = await TestPage.join({ ...minted, url: `${server.url}${path}/socket` });
  await again.read("Noted.");
  again.speak("Still there?");
  expect(await again.listen()).toBe("Yes.");
  expect(model.requests[1].messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "user"]);
});
