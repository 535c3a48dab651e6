// What a person waits for, through the built server on the embedded database. The model and the speech
// services are instant stand-ins in this process, so their time and the client's count as ours.
import { startServerProcess } from "@patchbay/testing/server-process";
import { startScriptedModel } from "@patchbay/testing/start-scripted-model";
import { startSpeech } from "@patchbay/testing/start-speech";
import { TestPage } from "@patchbay/testing/test-page";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { request } from "undici";

const WARM_UP = 200;
const SAMPLES = 200;
const TURNS_PER_CALL = 10;
const EARLIER_CALLS = [10, 1000];
const REPLY = "Certainly.";
/** Three seconds at 16 kHz in, and two seconds of MP3 out. */
const [UTTERANCE, CLIP] = ["x".repeat(96_000), Buffer.alloc(32_000)];

const model = await startScriptedModel([], { rest: REPLY });
const speech = await startSpeech({ hear: () => "Can you help me?", speak: () => CLIP });
const server = await startServerProcess();
const workspace = new TestWorkspace(server);

async function utteranceToAudio(): Promise<number[]> {
  const agent_id = await workspace.agent({ model: model.config, voice: speech.voice });
  const times: number[] = [];
  while (times.length < WARM_UP + SAMPLES) {
    const page = await TestPage.join(await server.ok("POST", "/v1/calls/token", { agent_id }));
    for (let turn = 0; turn < TURNS_PER_CALL; turn++) {
      const startedAt = performance.now();
      page.speak(UTTERANCE);
      await page.listen();
      times.push(performance.now() - startedAt);
      await page.read(REPLY);
      await settle();
    }
    page.socket.close();
  }
  return times;
}

async function messageToToken(): Promise<number[]> {
  const agent = await workspace.agent({ model: model.config });
  const times: number[] = [];
  while (times.length < WARM_UP + SAMPLES) {
    const { path } = await workspace.chat(agent);
    for (let turn = 0; turn < TURNS_PER_CALL; turn++) {
      const startedAt = performance.now();
      const { body } = await request(`${server.url}${path}/messages`, {
        method: "POST",
        headers: { authorization: `Bearer ${server.key}`, accept: "text/event-stream" },
        body: JSON.stringify({ text: "Can you help me?" }),
      });
      let firstTokenAt: number | undefined;
      for await (const chunk of body as AsyncIterable<Buffer>)
        if (chunk.includes(`{"text":"${REPLY}"}`)) firstTokenAt ??= performance.now();
      if (firstTokenAt === undefined) throw new Error("A turn had no reply.");
      times.push(firstTokenAt - startedAt);
    }
  }
  return times;
}

/** A person does not answer before the last turn is stored. This request waits behind that write. */
async function settle(): Promise<void> {
  await server.ok("GET", "/v1/workspace");
}

async function rememberCalls(contact_key: string, count: number): Promise<void> {
  const agent = await workspace.agent();
  const transcript = ["user", "assistant", "user", "assistant"].map((role) => ({
    role,
    text: "A line of an earlier call. ".repeat(3),
  }));
  for (let index = 0; index < count; index++) {
    const call = await workspace.call(agent, { contact_key, userdata: { visits: index } });
    await call.end({ summary: "They asked about an order, and were told when it arrives.", transcript });
  }
}

/** The two people take turns, so that a busy spell on the machine hits both alike. */
async function reportCallStarts(context: string): Promise<void> {
  const agent = await workspace.agent({ conversation: { context } });
  const people = EARLIER_CALLS.map((count) => ({ count, times: [] as number[] }));
  // Few, since each start is itself an earlier call of the next, and only the last 50 give a transcript.
  for (let round = 0; round < 25; round++) {
    for (const { count, times } of people) {
      const startedAt = performance.now();
      const { started } = await workspace.call(agent, { contact_key: `person-${count}` });
      times.push(performance.now() - startedAt);
      if (started.history.length < 10) throw new Error("A call started without its history.");
    }
  }
  for (const { count, times } of people) report(`A call's start: ${context}, ${count} earlier calls`, times);
}

function report(name: string, times: number[], budgetMs?: number): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.floor(share * sorted.length)] ?? NaN;
  const verdict =
    budgetMs === undefined ? "" : `   Target ${budgetMs} ms: ${at(0.5) < budgetMs ? "met" : "missed"}.`;
  console.log(
    `${name.padEnd(48)}${[0.5, 0.9].map((share) => at(share).toFixed(1).padStart(10)).join("")}${verdict}`,
  );
}

try {
  console.log(`\n${"A conversation with instant providers".padEnd(48)} median ms    p90 ms`);
  report("Finished utterance to first audio", (await utteranceToAudio()).slice(WARM_UP), 30);
  report("Chat message to first token, over REST", (await messageToToken()).slice(WARM_UP), 10);
  for (const count of EARLIER_CALLS) await rememberCalls(`person-${count}`, count);
  for (const context of ["transcript", "summary"]) await reportCallStarts(context);
} finally {
  await Promise.all([server.close(), model.close(), speech.close()]);
}
