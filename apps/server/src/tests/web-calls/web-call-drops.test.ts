import { WebCall } from "@patchbay/sdk/browser";
import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { post } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { startServerProcess } from "@patchbay/testing/server-process";
import { startSpeech, wordsIn } from "@patchbay/testing/start-speech";
import { suiteServer } from "@patchbay/testing/suite-server";
import { TestPage } from "@patchbay/testing/test-page";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { unreliableNetwork } from "@patchbay/testing/unreliable-network";
import { expect, onTestFinished, test, vi } from "vitest";
import { startServer } from "../../index.ts";

const { server } = await suiteServer();
const until = (check) => vi.waitFor(check, 30_000);

async function startCall(steps, { hear = wordsIn, on = server, config = {} } = {}) {
  const model = await scriptedModel(steps, { rest: "Anything else?" });
  const speech = await startSpeech({ hear });
  onTestFinished(() => speech.close());
  const agent_id = await new TestWorkspace(on).agent({ model: model.config, voice: speech.voice, ...config });
  const minted = await on.ok("POST", "/v1/calls/token", { agent_id });
  const said = async () =>
    (await on.ok("GET", `/v1/calls/${minted.id}`)).items
      .filter(({ role }) => role === "user")
      .map(({ text }) => text);
  return { model, speech, minted, said };
}

async function joinWithSdk(minted) {
  const call = new WebCall({ ...minted, microphone: false });
  onTestFinished(() => call.leave());
  await call.join();
  return {
    call,
    shows: (...lines) => until(() => expect(call.state.lines.map(({ text }) => text)).toEqual(lines)),
  };
}

function useNetwork() {
  const network = unreliableNetwork();
  vi.stubGlobal("WebSocket", network.WebSocket);
  onTestFinished(() => void vi.unstubAllGlobals());
  return network;
}

function speak(page, id, words) {
  page.send({ type: "label", id });
  page.speak(words);
}

function type(page, id, text) {
  page.send({ type: "label", id });
  page.send({ type: "text", text });
}

test("the SDK sends again what a silent network swallowed, and a reloaded page is heard afresh", async () => {
  const network = useNetwork();
  const { minted, said } = await startCall([]);
  const { call, shows } = await joinWithSdk(minted);
  network.loses = "all";
  call.send("Yes");
  network.reset();
  await shows("Yes", "Anything else?");
  call.leave();

  (await joinWithSdk(minted)).call.send("Yes");
  await until(async () => expect(await said()).toEqual(["Yes", "Yes"]));
});

test("words whose acknowledgement was lost act once, and are then let go", async () => {
  const network = useNetwork();
  const api = await loopbackApi({});
  const hook = await new TestWorkspace(server).tool([post(api.url)]);
  const { minted, said, model } = await startCall(["Paid."], {
    config: { voice: null, on_user_turn_completed: hook.ref },
  });
  const { call, shows } = await joinWithSdk(minted);
  network.loses = "answers";
  call.send("Yes, pay");
  await until(() => expect(network.lost).toContainEqual(expect.stringContaining('"ack"')));
  network.reset();
  await shows("Yes, pay", "Paid.");
  call.send("Thanks");
  await shows("Yes, pay", "Paid.", "Thanks", "Anything else?");
  network.reset();
  await until(() => expect(call.state.status).toBe("reconnecting"));
  await until(() => expect(call.state.status).toBe("connected"));
  expect(network.sent.filter((frame) => frame.includes("Yes, pay"))).toHaveLength(2);
  expect(await said()).toEqual(["Yes, pay", "Thanks"]);
  expect(api.requests).toHaveLength(2);
  expect(model.requests).toHaveLength(2);
});

test("the SDK holds only so much, and says what it did not send", async () => {
  const network = useNetwork();
  const { call } = await joinWithSdk((await startCall([])).minted);
  network.loses = "all";
  call.send("x".repeat(2 ** 20));
  expect(call.state.error.message).toContain("1 MiB");
  for (let count = 0; count < 60; count++) call.send("Hello?");
  expect(call.state.error).toBeNull();
  call.send("Hello?");
  expect(call.state.error.message).toContain("60 earlier ones");
});

test("a repeat is not transcribed, and neither interrupts nor is answered", async () => {
  const { minted, said, model, speech } = await startCall(["Paid."]);
  const page = await TestPage.join(minted);
  speak(page, "a", "Yes, pay");
  await Promise.all([page.next("clip"), page.next("ack")]);
  speak(page, "a", "Yes, pay");
  await page.next("ack");
  await page.settle();
  expect(page.received).not.toContainEqual({ type: "clear" });
  expect(await said()).toEqual(["Yes, pay"]);
  expect(speech.heard).toHaveLength(1);
  expect(model.requests).toHaveLength(1);
});

test("what is refused or has no words is acknowledged too", async () => {
  const { minted, said } = await startCall([]);
  const page = await TestPage.join(minted);
  type(page, "a", "Yes");
  await page.next("ack");
  for (const [id, text, code] of [
    ["a", "No", "CONFLICT"],
    ["b", " ", "BAD_REQUEST"],
  ]) {
    type(page, id, text);
    expect((await page.next("problem")).code).toEqual(code);
    expect((await page.next("ack")).id).toEqual(id);
  }
  speak(page, "c", "");
  expect((await page.next("ack")).id).toBe("c");
  expect(await said()).toEqual(["Yes"]);
});

test("an utterance is heard and answered though its page reloads while it is transcribed", async () => {
  const words = gate<string>();
  const { minted, said, speech } = await startCall(["Paid."], { hear: () => words.opened });
  const page = await TestPage.join(minted);
  page.speak("");
  await until(() => expect(speech.heard).toHaveLength(1));
  page.socket.close();
  await page.closed;
  const again = await TestPage.join(minted);
  words.open("Yes, pay");
  expect(await again.listen()).toBe("Paid.");
  expect(await said()).toEqual(["Yes, pay"]);
});

test("words that wait behind a running tool are heard once and in order after a drop", async () => {
  const answer = gate<object>();
  const api = await loopbackApi(() => answer.opened);
  const tool = await new TestWorkspace(server).tool([post(api.url)]);
  const { minted, said, model } = await startCall([{ toolCalls: [{ name: tool.name }] }, "Done all."], {
    config: { tools: [tool.ref] },
  });
  const page = await TestPage.join(minted);
  type(page, "a", "Pay");
  await api.nextRequest();
  type(page, "b", "And book");
  await page.settle();
  page.socket.terminate();
  const again = await TestPage.join(minted);
  type(again, "a", "Pay");
  type(again, "b", "And book");
  await again.settle();
  answer.open({});
  expect(await again.listen()).toBe("Done all.");
  await until(() => expect(again.received.filter((message) => message.type === "ack")).toHaveLength(2));
  expect(await said()).toEqual(["Pay", "And book"]);
  expect(api.requests).toHaveLength(1);
  expect(model.requests).toHaveLength(2);
});

test.runIf(process.env.PATCHBAY_TEST_DATABASE_URL)(
  "two servers that transcribe one utterance differently hear it once",
  async () => {
    const peer = await startServer(server.settings, () => {});
    onTestFinished(() => peer.close());
    const words = gate<void>();
    let count = 0;
    const hear = (_wav, text = `Yes, pay ${++count}`) => words.opened.then(() => text);
    const { minted, said, speech } = await startCall([], { hear });
    const page = await TestPage.join(minted);
    speak(page, "a", "");
    await until(() => expect(speech.heard).toHaveLength(1));
    page.socket.terminate();
    const again = await TestPage.join({ ...minted, url: `${peer.url}/v1/calls/${minted.id}/socket` });
    speak(again, "a", "");
    await until(() => expect(speech.heard).toHaveLength(2));
    words.open();
    await again.next("ack");
    expect(await again.listen()).toBe("Anything else?");
    expect(await said()).toEqual([expect.stringContaining("Yes, pay")]);
  },
);

test("after kill -9, a message that was stored is not heard again, and those that were not are heard", async () => {
  const own = await startServerProcess();
  onTestFinished(() => own.close());
  let count = 0;
  const hear = (wav) => (count++ === 0 ? new Promise(() => {}) : wordsIn(wav));
  const { minted, said, speech } = await startCall([{ text: "Let", hold: new Promise(() => {}) }], {
    hear,
    on: own,
  });
  const sendAll = (page) => {
    type(page, "a", "Pay");
    speak(page, "b", "By card");
    type(page, "c", "Today");
  };
  sendAll(await TestPage.join(minted));
  await until(async () =>
    expect({ said: await said(), heard: speech.heard.length }).toEqual({ said: ["Pay"], heard: 1 }),
  );
  await own.crash();
  const again = await TestPage.join({ ...minted, url: `${own.url}/v1/calls/${minted.id}/socket` });
  sendAll(again);
  while ((await again.next("ack")).id !== "c");
  expect(await said()).toEqual(["Pay", "By card", "Today"]);
}, 120_000);
