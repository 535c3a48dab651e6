import { createHmac } from "node:crypto";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, post, publish, say } from "@patchbay/testing/operations";
import { suiteServer } from "@patchbay/testing/suite-server";
import { unique } from "@patchbay/testing/test-workspace";
import { sign } from "retell-sdk";
import { describe, expect, onTestFinished, test } from "vitest";

const { server, workspace } = await suiteServer();
const SIGNING_KEY = "signing-key-0123456789";
await server.ok("POST", "/v1/secrets", { name: "SIGNING_KEY", value: SIGNING_KEY });

let people = 1000;
async function clinic(reply = () => ({ ref: "B-1" })) {
  const [bookings, crm] = [await loopbackApi(reply), await loopbackApi({ visits: 3 })];
  const book = await workspace.tool([
    post(`${bookings.url}/{{args.slot}}`, {}, { ...publish("ref", "userdata"), silent: true }),
    say("Booked:\n{{userdata.ref}}."),
  ]);
  const key = "{{secrets.SIGNING_KEY}}";
  const id = await workspace.agent({
    tools: [book.ref],
    on_enter: (await workspace.tool([get(crm.url, {}, publish("visits", "userdata"))])).ref,
    conversation: { context: "summary" },
    platforms: {
      vapi: { assistant_id: "asst" },
      retell: { api_key: key },
      elevenlabs: { webhook_secret: key, dynamic_variables: { visits: "0", ref: "none" } },
    },
  });
  const calls = async () =>
    Promise.all(
      (await server.ok("GET", `/v1/calls?agent_id=${id}`)).items.map((call) =>
        server.ok("GET", `/v1/calls/${call.id}`),
      ),
    );
  return { id, book, bookings, crm, calls, number: `+1555555${people++}` };
}
const BOOKED = 'Say to the person, word for word: "Booked:\\nB-1."';
const ENDED = {
  status: "ended",
  summary: "Booked.",
  items: [
    { role: "assistant", text: "Hi" },
    { role: "user", text: "Book" },
  ],
  contact_userdata: { ref: "B-1" },
};

describe("MCP", () => {
  async function connect(agentId, headers = {}) {
    const client = new Client({ name: "test", version: "1" });
    const requestInit = { headers: { authorization: `Bearer ${server.key}`, ...headers } };
    await client.connect(
      new StreamableHTTPClientTransport(new URL(`${server.url}/mcp/${agentId}`), { requestInit }),
    );
    onTestFinished(() => client.close());
    return client;
  }

  test("listing creates no call; each tool call is one, ended at once", async () => {
    const { id, book, calls } = await clinic();
    const client = await connect(id, { "Patchbay-Contact-Key": unique("user") });
    expect([(await client.listTools()).tools, await calls()]).toMatchObject([
      [{ name: book.name, inputSchema: { properties: { slot: {} } } }],
      [],
    ]);
    expect(await client.callTool({ name: book.name, arguments: { slot: 1 } })).toMatchObject({
      isError: false,
      content: [{ text: BOOKED }],
    });
    await expect(client.callTool({ name: "nothing" })).rejects.toThrow("no tool named");
    expect(await calls()).toMatchObject([{ status: "ended", contact_userdata: { ref: "B-1" } }]);
    expect(await client.callTool({ name: book.name, arguments: { slot: ".." } })).toMatchObject({
      isError: true,
    });
  });

  test("a header joins a call, and an Idempotency-Key acts once", async () => {
    const { id, book, bookings, calls } = await clinic();
    const call = await workspace.call(id);
    await (
      await connect(id, { "Patchbay-Call-Id": call.id })
    ).callTool({ name: book.name, arguments: { slot: 1 } });
    expect(await calls()).toMatchObject([{ status: "active", userdata: { ref: "B-1" } }]);
    const repeating = await connect(id, { "Idempotency-Key": "k" });
    for (const _ of [1, 2])
      expect((await repeating.callTool({ name: book.name, arguments: { slot: 2 } })).content[0].text).toBe(
        BOOKED,
      );
    expect(bookings.requests.length).toBe(2);
  });

  test("another workspace's key finds no agent", async () => {
    await expect(
      connect((await clinic()).id, { authorization: `Bearer ${await server.createWorkspace()}` }),
    ).rejects.toThrow("does not exist");
  });
});

describe("Vapi", () => {
  const sender = (id, number, callId) => (message, options?) =>
    server.request(
      "POST",
      `/v1/platforms/vapi/${id}`,
      { message: { call: { id: callId }, customer: { number }, ...message } },
      options,
    );

  test("a conversation is one call, and the next starts with what it learned", async () => {
    const { id, book, bookings, crm, calls, number } = await clinic();
    const send = sender(id, number, "first");
    const toolCallList = [
      { id: "a", function: { name: book.name, arguments: '{"slot":1}' } },
      { id: "b", name: book.name, parameters: { slot: 2 } },
      { id: "c", name: "nothing", arguments: {} },
    ];
    const answers = await Promise.all([1, 2].map(() => send({ type: "tool-calls", toolCallList })));
    const results = [
      { toolCallId: "a", name: book.name, result: BOOKED },
      { toolCallId: "b", result: BOOKED },
      { error: expect.stringContaining("no tool named") },
    ];
    expect(answers).toMatchObject([
      { status: 200, body: { results } },
      { status: 200, body: { results } },
    ]);
    expect([
      bookings.requests.length,
      crm.requests.length,
      (await send({ type: "speech-update", call: 7 })).status,
    ]).toEqual([2, 1, 200]);

    const messages = [
      { role: "system", message: "prompt" },
      { role: "bot", message: "Hi" },
      { role: "user", message: "Book" },
      { role: "tool_calls" },
    ];
    await send({ type: "end-of-call-report", analysis: { summary: "Booked." }, artifact: { messages } });
    expect(await calls()).toMatchObject([{ ...ENDED, contact_key: number }]);
    const next = await sender(
      id,
      number,
      "second",
    )({ type: "assistant-request" }, { key: null, headers: { "x-vapi-secret": server.key } });
    expect(next.body).toMatchObject({
      assistantId: "asst",
      assistantOverrides: {
        variableValues: { ref: "B-1", visits: 3, patchbay_history: expect.stringContaining("Booked.") },
      },
    });
    expect((await send({ type: "assistant-request" }, { key: null })).status).toBe(401);
  });

  test.each([
    [{ number: "020 7946 0011" }, "+442079460011"],
    [{ sipUri: "sip:442079460012@pbx.example" }, "+442079460012"],
    [{ number: "anonymous" }, expect.stringMatching(/^anonymous_/)],
  ])("the customer %j has the key %s", async (customer, contact_key) => {
    const { id, calls } = await clinic();
    await sender(
      id,
      undefined,
      "c",
    )({ type: "assistant-request", customer, phoneNumber: { number: "442079460000" } });
    expect(await calls()).toMatchObject([
      { contact_key, system_vars: { agent_phone_number: "+442079460000" } },
    ]);
  });

  test("a slow on_enter does not cost the call", async () => {
    const answer = gate();
    const crm = await loopbackApi(() => answer.opened.then(() => ({})));
    const id = await workspace.agent({
      on_enter: (await workspace.tool([get(crm.url)])).ref,
      platforms: { vapi: { assistant_id: "asst" } },
    });
    expect((await sender(id, "+15555550123", "slow")({ type: "assistant-request" })).body.assistantId).toBe(
      "asst",
    );
    answer.open();
  });
});

describe("Retell", () => {
  const send = async (id, body, signature?) => {
    const text = JSON.stringify(body, null, 1);
    return server.request("POST", `/v1/platforms/retell/${id}`, text, {
      key: null,
      headers: { "x-retell-signature": signature ?? (await sign(text, SIGNING_KEY)) },
    });
  };

  test("the inbound webhook, its functions and both reports are one call", async () => {
    const { id, book, bookings, calls, number } = await clinic();
    const { call_inbound } = (
      await send(id, {
        event: "call_inbound",
        call_inbound: { from_number: number, to_number: "+15555550100" },
      })
    ).body;
    expect(call_inbound.dynamic_variables.visits).toBe("3");
    const call = {
      call_id: "c1",
      direction: "inbound",
      from_number: number,
      metadata: call_inbound.metadata,
    };
    const invoke = () => send(id, { name: book.name, args: { slot: 1 }, call });
    expect([(await invoke()).body, bookings.requests.length]).toEqual([{ result: BOOKED }, 1]);
    // Retell does not retry, so the same request again is a second order.
    await invoke();
    expect(bookings.requests.length).toBe(2);

    const transcript_object = [
      { role: "agent", content: "Hi" },
      { role: "user", content: "Book" },
    ];
    for (const _ of [1, 2]) await send(id, { event: "call_ended", call: { ...call, transcript_object } });
    await send(id, {
      event: "call_analyzed",
      call: { ...call, transcript_object, call_analysis: { call_summary: "Booked." } },
    });
    expect(await calls()).toMatchObject([ENDED]);
  });

  test("a missing, foreign or old signature is refused", async () => {
    const { id, calls } = await clinic();
    const old = Date.now() - 6 * 60_000;
    for (const signature of [
      "",
      await sign("{}", "another-key"),
      `v=${old},d=${createHmac("sha256", SIGNING_KEY).update(`{}${old}`).digest("hex")}`,
    ]) {
      expect((await send(id, {}, signature)).status).toBe(401);
    }
    expect([(await send(await workspace.agent(), {})).status, await calls()]).toEqual([401, []]);
  });
});

test("ElevenLabs: the start, a tool and the signed report are one call", async () => {
  const { id, book, calls, number } = await clinic();
  const path = `/v1/platforms/elevenlabs/${id}`;
  const start = await server.ok("POST", `${path}/start`, {
    caller_id: number,
    agent_id: "theirs",
    called_number: "+15555550100",
    call_sid: "CA1",
  });
  expect(start.dynamic_variables).toEqual({ visits: "3", ref: "none" });
  const headers = { "Patchbay-Conversation-Id": "conv", "Patchbay-Call-Sid": "CA1" };
  const use = (slot) => server.ok("POST", `${path}/tools/${book.name}`, { slot }, { headers });
  expect([await use(".."), await use(1)]).toEqual([
    { error: expect.stringContaining("failed") },
    { result: BOOKED },
  ]);

  const data = {
    conversation_id: "conv",
    transcript: [
      { role: "agent", message: "Hi" },
      { role: "agent", message: null },
      { role: "user", message: "Book" },
    ],
    analysis: { transcript_summary: "Booked." },
    metadata: { phone_call: { call_sid: "CA1" } },
  };
  const [body, time] = [
    JSON.stringify({ type: "post_call_transcription", data }),
    Math.floor(Date.now() / 1000),
  ];
  const report = (key) =>
    server.request("POST", `${path}/end`, body, {
      key: null,
      headers: {
        "ElevenLabs-Signature": `t=${time},v0=${createHmac("sha256", key).update(`${time}.${body}`).digest("hex")}`,
      },
    });
  expect([(await report("another-key")).status, (await report(SIGNING_KEY)).status]).toEqual([401, 200]);
  expect(await calls()).toMatchObject([ENDED]);
});

test("an agent tells each platform's URL, its settings, and what is missing", async () => {
  const tool = await workspace.tool([say("hi")]);
  const id = await workspace.agent({ tools: [tool.ref] });
  const { platforms } = await server.ok("GET", `/v1/agents/${id}/platforms`);
  expect(platforms).toMatchObject([
    { url: `${server.url}/mcp/${id}`, missing: null },
    {},
    { missing: expect.stringContaining("retell.api_key") },
    {},
  ]);
  expect(platforms[1].settings[1].value).toMatchObject([
    { function: { name: tool.name }, server: { url: platforms[1].url } },
  ]);
});
