import { BadRequestError, defineTool, NotFoundError, Patchbay, type ClientOptions } from "@patchbay/sdk";
import { patchbayTools } from "@patchbay/sdk/ai";
import { startLoopbackApi } from "@patchbay/testing/start-loopback-api";
import { startScriptedModel } from "@patchbay/testing/start-scripted-model";
import { startTestServer, type TestServer } from "@patchbay/testing/test-server";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { z } from "zod";

let server: TestServer;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.close());

async function setUp(config = {}) {
  const api = await startLoopbackApi({ reference: "R-1" });
  onTestFinished(() => api.close());
  const apiKey = await server.createWorkspace();
  const connect = (options?: ClientOptions) => new Patchbay({ url: server.url, apiKey, ...options });
  const patchbay = connect();
  const tool = await patchbay.tools.create(
    defineTool({
      name: "book",
      silent: true,
      arguments: z.object({ day: z.string() }),
      operations: [
        { kind: "say", config: { text: "Booking {{args.day}}." } },
        {
          kind: "http",
          config: { method: "POST", url: api.url },
          publish_fields: [{ path: "reference", store: "userdata" }],
        },
      ],
    }),
  );
  await patchbay.tools.publish(tool.id);
  const agent = await patchbay.agents.create({
    name: "Desk",
    config: { tools: [{ tool_id: tool.id }], ...config },
  });
  await patchbay.agents.publish(agent.id);
  return { api, patchbay, connect, agent_id: agent.id };
}

async function collect<Item>(items: AsyncIterable<Item>) {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

test("a call's result is remembered under a key that needs escaping, and lists turn their pages", async () => {
  const { patchbay, agent_id } = await setUp();
  const contact_key = "+1 a/b?c#%41é";
  const call = await patchbay.calls.create({ agent_id, contact_key });
  await patchbay.calls.runTool(call.id, "book", { arguments: { day: "Monday" } });
  await patchbay.calls.end(call.id);
  expect((await patchbay.contacts.get(contact_key)).userdata).toEqual({ reference: "R-1" });

  for (let count = 0; count < 2; count++) await patchbay.calls.create({ agent_id, contact_key });
  expect((await patchbay.calls.list({ contact_key, limit: 2 })).items).toHaveLength(2);
  expect(await collect(patchbay.calls.list({ contact_key, limit: 2 }))).toHaveLength(3);
});

test("refusals are typed", async () => {
  const { patchbay } = await setUp();
  await expect(patchbay.tools.get("nothing")).rejects.toBeInstanceOf(NotFoundError);
  await expect(collect(patchbay.calls.runTool.stream("nothing", "book"))).rejects.toBeInstanceOf(
    NotFoundError,
  );
  const error = await patchbay.tools.create({ name: "1" }).catch((caught) => caught);
  expect(error).toBeInstanceOf(BadRequestError);
  expect(error).toMatchObject({ status: 400, issues: [{ path: "name" }] });
});

test("a request whose answer is lost, whole or in mid-stream, acts once", async () => {
  const { api, patchbay, connect, agent_id } = await setUp();
  let sent = 0;
  const lossy = connect({
    async fetch(url, init) {
      const response = await fetch(url, init);
      if (++sent % 2 === 0) return response;
      const text = await response.text();
      if (!text.startsWith("event:")) throw new TypeError("fetch failed");
      return new Response(text.slice(0, text.indexOf("event: result")), { headers: response.headers });
    },
  });
  const call = await lossy.calls.create({ agent_id });
  expect((await patchbay.calls.list()).items).toHaveLength(1);
  await lossy.calls.runTool(call.id, "book", { arguments: { day: "Monday" } });
  expect(
    await collect(lossy.calls.runTool.stream(call.id, "book", { arguments: { day: "Friday" } })),
  ).toMatchObject([
    { type: "output", output: { kind: "say", text: "Booking Friday." } },
    { type: "result", result: { ok: true } },
  ]);
  expect({ sent, acted: api.requests.length }).toEqual({ sent: 6, acted: 2 });
});

test("a turn streams", async () => {
  const model = await startScriptedModel(["Good morning"]);
  onTestFinished(model.close);
  const { patchbay, agent_id } = await setUp({ model: model.config });
  const chat = await patchbay.conversations.create({ agent_id });
  const events = await collect(patchbay.calls.sendMessage.stream(chat.id, { text: "Hi" }));
  expect(events.map((event) => (event.type === "delta" ? event.text : "")).join("")).toBe("Good morning");
  expect(events.slice(-2)).toMatchObject([
    { type: "item", item: { text: "Good morning" } },
    { type: "result", result: { status: "done" } },
  ]);
});

test("as AI SDK tools, an id counts only within its reply", async () => {
  const { api, patchbay, agent_id } = await setUp();
  const call = await patchbay.calls.create({ agent_id });
  const book = async (day, messages) => {
    await patchbayTools(patchbay, call).book.execute({ day }, { toolCallId: "call_0", messages });
    return api.requests.length;
  };
  const first = { role: "user", content: "Book it" };
  const later = [first, { role: "assistant", content: "Booked." }, first];
  const photo = (byte) => [{ role: "user", content: [{ type: "image", image: Uint8Array.of(byte) }] }];
  expect(await book("Monday", [first])).toBe(1);
  expect(await book("Monday", later)).toBe(2);
  expect(await book("Friday", later)).toBe(3);
  expect(await book("Monday", [{ content: "Book it", role: "user" }])).toBe(3);
  expect(await book("Monday", photo(1))).toBe(4);
  expect(await book("Monday", photo(2))).toBe(5);
  expect(await book("Monday", photo(1))).toBe(5);
});

test("as AI SDK tools, a silent tool's line reaches the model or the app, and a tool call runs once", async () => {
  const { api, patchbay, agent_id } = await setUp();
  const call = await patchbay.calls.create({ agent_id });
  const book = (tools, toolCallId) => tools.book.execute({ day: "Monday" }, { toolCallId, messages: [] });
  expect(await book(patchbayTools(patchbay, call), "a")).toBe(
    'Say to the person, word for word: "Booking Monday."',
  );

  const heard: object[] = [];
  const tools = patchbayTools(patchbay, call, { onOutput: (output) => heard.push(output) > 0 });
  for (const id of ["a", "b"]) expect(await book(tools, id), id).toBe("Done.");
  expect({ heard: heard.length, acted: api.requests.length }).toEqual({ heard: 2, acted: 2 });
});
