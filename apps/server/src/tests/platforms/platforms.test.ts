import { createHmac } from "node:crypto";
import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, say } from "@patchbay/testing/operations";
import { sign } from "retell-sdk";
import { describe, expect, test } from "vitest";
import {
  BOOKED,
  clinic,
  connectMcp,
  CONVERSATIONS,
  sendRetell,
  sendVapi,
  server,
  workspace,
} from "./platform-clients.test-helper.ts";

describe("MCP", () => {
  test("listing creates no call, and neither does a tool that is not there", async () => {
    const { id, book, calls } = await clinic();
    const client = await connectMcp(id);
    expect((await client.listTools()).tools).toMatchObject([
      { name: book.name, inputSchema: { properties: { slot: {} } } },
    ]);
    await expect(client.callTool({ name: "nothing" })).rejects.toThrow("no tool named");
    expect(await calls()).toEqual([]);
  });

  test("a tool call needs no headers", async () => {
    const { id, book } = await clinic();
    const client = await connectMcp(id);
    expect(await client.callTool({ name: book.name, arguments: { slot: 1 } })).toMatchObject({
      isError: false,
      content: [{ text: BOOKED }],
    });
  });

  test("a header joins a call, which stays open", async () => {
    const { id, book, bookings, calls } = await clinic();
    const client = await connectMcp(id, { "Patchbay-Call-Id": (await workspace.call(id)).id });
    await client.callTool({ name: book.name, arguments: { slot: 1 } });
    expect(await calls()).toMatchObject([{ status: "active", userdata: { ref: "B-1" } }]);
    expect(bookings.requests).toHaveLength(1);
  });

  test("an Idempotency-Key acts once without a contact too", async () => {
    const { id, book, bookings } = await clinic();
    const client = await connectMcp(id, { "Idempotency-Key": "k" });
    for (const _ of [1, 2])
      expect((await client.callTool({ name: book.name, arguments: { slot: 2 } })).content[0].text).toBe(
        BOOKED,
      );
    expect(bookings.requests).toHaveLength(1);
  });

  test("another workspace's key finds no agent", async () => {
    await expect(
      connectMcp((await clinic()).id, { authorization: `Bearer ${await server.createWorkspace()}` }),
    ).rejects.toThrow("does not exist");
  });
});

describe("Vapi", () => {
  test("a list of tool calls in either form, sent twice at once, enters once and runs each once", async () => {
    const { id, book, bookings, crm } = await clinic();
    const toolCallList = [
      { id: "a", function: { name: book.name, arguments: '{"slot":1}' } },
      { id: "b", name: book.name, parameters: { slot: 2 } },
      { id: "c", name: "nothing", arguments: {} },
    ];
    const answers = await Promise.all(
      [1, 2].map(() => sendVapi(id, { type: "tool-calls", call: { id: "c" }, toolCallList })),
    );
    const results = [
      { toolCallId: "a", name: book.name, result: BOOKED },
      { toolCallId: "b", result: BOOKED },
      { error: expect.stringContaining("no tool named") },
    ];
    expect(answers).toMatchObject([
      { status: 200, body: { results } },
      { status: 200, body: { results } },
    ]);
    expect({ booked: bookings.requests.length, entered: crm.requests.length }).toEqual({
      booked: 2,
      entered: 1,
    });
  });

  test("other messages are ignored, whatever they hold", async () => {
    expect((await sendVapi((await clinic()).id, { type: "speech-update", call: 7 })).status).toBe(200);
  });

  test("an assistant-request takes the key as X-Vapi-Secret, and gets the assistant, typed values and the history", async () => {
    const { id, book, number } = await clinic();
    const first = CONVERSATIONS.vapi({ id, number });
    await first.run(book.name, { slot: 1 }, "a");
    await first.end();
    const message = { type: "assistant-request", call: { id: "second" }, customer: { number } };
    expect(
      (await sendVapi(id, message, { key: null, headers: { "x-vapi-secret": server.key } })).body,
    ).toMatchObject({
      assistantId: "asst",
      assistantOverrides: {
        variableValues: { ref: "B-1", visits: 3, patchbay_history: expect.stringContaining("Booked.") },
      },
    });
    expect((await sendVapi(id, message, { key: null })).status).toBe(401);
  });

  test.each([
    [{ number: "020 7946 0011" }, "+442079460011"],
    [{ sipUri: "sip:442079460012@pbx.example" }, "+442079460012"],
    [{ number: "anonymous" }, expect.stringMatching(/^anonymous_/)],
  ])("the customer %j has the key %s", async (customer, contact_key) => {
    const { id, calls } = await clinic();
    await sendVapi(id, {
      type: "assistant-request",
      call: { id: "c" },
      customer,
      phoneNumber: { number: "442079460000" },
    });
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
    const message = { type: "assistant-request", call: { id: "slow" }, customer: { number: "+15555550123" } };
    expect((await sendVapi(id, message)).body.assistantId).toBe("asst");
    answer.open();
  });
});

describe("Retell", () => {
  test("variables are text", async () => {
    expect(await CONVERSATIONS.retell(await clinic()).start()).toMatchObject({ visits: "3" });
  });

  test("the same request again is a second order, since Retell does not retry", async () => {
    const { book, bookings, ...caller } = await clinic();
    const { run } = CONVERSATIONS.retell(caller);
    for (const _ of [1, 2]) await run(book.name, { slot: 1 });
    expect(bookings.requests).toHaveLength(2);
  });

  test("a missing, foreign or old signature is refused", async () => {
    const { id, calls } = await clinic();
    const old = Date.now() - 6 * 60_000;
    for (const signature of [
      "",
      await sign("{}", "another-key"),
      `v=${old},d=${createHmac("sha256", server.key).update(`{}${old}`).digest("hex")}`,
    ]) {
      expect((await sendRetell(id, {}, { signature })).status).toBe(401);
    }
    expect((await sendRetell(await workspace.agent(), {})).status).toBe(401);
    expect(await calls()).toEqual([]);
  });
});

test("ElevenLabs gets the variables that it declares, as text, and no others", async () => {
  expect(await CONVERSATIONS.elevenlabs(await clinic()).start()).toEqual({ visits: "3", ref: "none" });
});

test("an agent tells each platform's URL, its settings, and what is missing", async () => {
  const tool = await workspace.tool([say("hi")]);
  const id = await workspace.agent({ tools: [tool.ref] });
  const { platforms } = await server.ok("GET", `/v1/agents/${id}/platforms`);
  expect(platforms).toMatchObject([
    { url: `${server.url}/mcp/${id}`, missing: null },
    {},
    { missing: expect.stringContaining("Retell API key") },
    {},
  ]);
  expect(platforms[1].settings[1].value).toMatchObject([
    { function: { name: tool.name }, server: { url: platforms[1].url } },
  ]);
});
