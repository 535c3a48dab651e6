import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { post, publish, say } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { startSpeech } from "@patchbay/testing/start-speech";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { button } from "./editor-steps.ts";
import { startConsole } from "./start-console.ts";

const WORDS = "I would like to book a table for two";
const SDK = join(import.meta.dirname, "../../libs/sdk/dist");
const folder = mkdtempSync(join(tmpdir(), "patchbay-voice-"));

function speak(text) {
  execFileSync("espeak-ng", ["-w", join(folder, "spoken.wav"), text]);
  return readFileSync(join(folder, "spoken.wav"));
}

/** Leaves the call two seconds to begin. */
function betweenSilences(wav) {
  const silence = Buffer.alloc(2 * wav.readUInt32LE(28));
  const padded = Buffer.concat([wav.subarray(0, 44), silence, wav.subarray(44), silence]);
  padded.writeUInt32LE(padded.length - 8, 4);
  padded.writeUInt32LE(padded.length - 44, 40);
  return padded;
}

/** Of a 16-bit WAV file with one channel: the seconds from its first loud sample to its last. */
function spokenSeconds(wav) {
  const samples = Array.from({ length: (wav.length - 44) / 2 }, (_, index) =>
    wav.readInt16LE(44 + 2 * index),
  );
  const isLoud = (sample) => Math.abs(sample) > 1500;
  return (samples.findLastIndex(isLoud) - samples.findIndex(isLoud)) / wav.readUInt32LE(24);
}

let app, workspace, speech, microphone;
beforeAll(async () => {
  microphone = speak(WORDS);
  writeFileSync(join(folder, "microphone.wav"), betweenSilences(microphone));
  speech = await startSpeech({ hear: () => WORDS, speak });
  app = await startConsole([
    "--use-fake-ui-for-media-stream",
    "--use-fake-device-for-media-stream",
    `--use-file-for-fake-audio-capture=${join(folder, "microphone.wav")}%noloop`,
  ]);
  workspace = new TestWorkspace(app);
});
afterEach(() => app.expectNoProblems());
afterAll(async () => {
  await Promise.all([app?.close(), speech?.close()]);
  rmSync(folder, { recursive: true });
});

const SCRIPT = `
  import { WebCall } from "./browser.mjs";
  document.querySelector("button").onclick = async () => {
    const call = new WebCall({ ...(await (await fetch("/token")).json()), handlers: { seat: () => ({ seat: "window" }) } });
    Object.assign(window, { call, statuses: new Set() });
    call.subscribe(({ status }) => statuses.add(status));
    await call.join();
    await call.setVideo("camera");
  };`;

/** Notes each socket, and the seconds of each sound that has played to its end. */
const WATCH = `
  window.sockets = [];
  window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };
  window.played = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) {
    this.addEventListener("ended", () => this.onended && played.push(this.buffer.duration));
    start.call(this, when);
  };`;

test("on another site, spoken words run a tool, the page patches userdata, audio plays, and the contact has it all", async () => {
  const restaurant = await loopbackApi({ reference: "R-17" });
  const tool = await workspace.tool(
    [
      { kind: "frontend_rpc", config: { method: "seat" }, ...publish("seat", "userdata") },
      post(restaurant.url, {}, publish("reference", "userdata")),
      say("Your table is booked."),
    ],
    { silent: true },
  );
  const model = await scriptedModel([{ toolCalls: [{ name: tool.name }] }, "You are welcome."], {
    rest: "A summary.",
  });
  const agent_id = await workspace.agent({ model: model.config, voice: speech.voice, tools: [tool.ref] });
  const site = await loopbackApi(({ url }, response) => {
    if (url === "/token")
      return app.ok("POST", "/v1/calls/token", {
        agent_id,
        contact_key: "diner",
        readable_keys: ["seat", "reference", "theme", "scrolled"],
        writable_keys: ["theme"],
        video: true,
      });
    if (url.endsWith(".mjs"))
      response.setHeader("content-type", "text/javascript").end(readFileSync(join(SDK, url)));
    else
      response
        .setHeader("content-type", "text/html")
        .end(`<button>Call</button><script type="module">${SCRIPT}</script>`);
    return undefined;
  });
  const page = await app.newPage();
  await page.addInitScript(WATCH);
  await page.goto(site.url);
  await button(page, "Call").click();

  await page.waitForFunction("played.length === 1");
  expect(await page.evaluate("played[0]")).toBeCloseTo(
    (speak("Your table is booked.").length - 44) / 2 / 22_050,
    1,
  );
  expect(speech.heard).toHaveLength(1);
  expect(spokenSeconds(speech.heard[0]) / spokenSeconds(microphone)).toBeCloseTo(1, 0);
  expect(restaurant.requests).toHaveLength(1);
  expect(model.requests[0].messages).toMatchObject([{ text: WORDS, images: 1 }]);

  await page.evaluate(`call.patchUserdata({ set: { theme: "dark", scrolled: true } })`);
  expect(
    await page.evaluate(`call.patchUserdata({ set: { reference: "mine" } }).catch((error) => error.name)`),
  ).toBe("ForbiddenError");
  await expect
    .poll(() => page.evaluate("call.state.userdata"))
    .toEqual({ seat: "window", reference: "R-17", theme: "dark", scrolled: true });

  await page.evaluate(
    `new Promise((resolve) => { sockets[0].addEventListener("close", () => resolve(call.send("Thanks"))); sockets[0].close(4001); })`,
  );
  await page.waitForFunction("played.length === 2");
  await page.evaluate("call.end()");
  expect(await page.evaluate("[...statuses]")).toEqual(["connecting", "connected", "reconnecting", "ended"]);
  expect(await page.evaluate("call.state.lines.map(({ text }) => text)")).toEqual([
    WORDS,
    "Your table is booked.",
    "Thanks",
    "You are welcome.",
  ]);
  expect(await workspace.record("diner")).toEqual({ seat: "window", reference: "R-17", theme: "dark" });
  await page.close();
});

test("an agent is given a voice in the console, and is interrupted by talking in the playground", async () => {
  const greeting =
    "Hello. This greeting goes on and on, and on and on, for much longer than anyone would wait, until it reaches its very last words.";
  const model = await scriptedModel(["For what time?"], { rest: "A summary." });
  const agentId = await workspace.agent({ model: model.config, greeting });
  const page = await app.setUp();
  await page.goto(`/agents/edit?id=${agentId}`);
  await page.getByRole("tab", { name: "Voice" }).click();
  for (const name of ["Speech to text", "Text to speech"]) {
    const group = page.getByRole("group", { name });
    await group.getByRole("combobox", { name }).selectOption("OpenAI-compatible");
    await group.getByLabel("Model name").fill("any");
    await group.getByLabel("Base URL").fill(speech.voice.speech_to_text.base_url);
  }
  await button(page, "Talk").click();

  const log = page.getByRole("log");
  await log.getByText("For what time?").waitFor();
  const [call] = (await app.ok("GET", `/v1/calls?agent_id=${agentId}`)).items;
  const [heard, said] = (await app.ok("GET", `/v1/calls/${call.id}`)).items;
  expect({ heard, said }).toMatchObject({
    heard: { interrupted: true, text: greeting.slice(0, heard.text.length) },
    said: { text: WORDS },
  });
  await checkPage(page, "playground-talk");
  await button(page, "Mute").click();
  await page.getByText("The microphone is off").waitFor();
  await button(page, "End call").click();
  await page.getByText("The call has ended.").waitFor();
});
