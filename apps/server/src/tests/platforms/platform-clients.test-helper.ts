import { createHmac } from "node:crypto";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { PlatformSetup } from "@patchbay/definitions";
import { loopbackApi, type LoopbackApi } from "@patchbay/testing/loopback-api";
import { get, post, publish, say } from "@patchbay/testing/operations";
import { suiteServer } from "@patchbay/testing/suite-server";
import type { TestResponse } from "@patchbay/testing/test-client";
import type { TestTool } from "@patchbay/testing/test-workspace";
import { sign } from "retell-sdk";
import { onTestFinished } from "vitest";

export const { server, workspace } = await suiteServer();
/** Our API key signs too, so that one wrong key is wrong on every route. */
await server.ok("POST", "/v1/secrets", { name: "SIGNING_KEY", value: server.key });

export const BOOKED = 'Say to the person, word for word: "Booked:\\nB-1."';

type Fields = Record<string, unknown>;

let people = 1000;

interface Clinic {
  id: string;
  book: TestTool;
  bookings: LoopbackApi;
  crm: LoopbackApi;
  calls: () => Promise<Fields[]>;
  number: string;
}

/** An agent that is set up for every platform, and a new caller's number. */
export async function clinic({ once = false } = {}): Promise<Clinic> {
  const [bookings, crm] = [await loopbackApi({ ref: "B-1" }), await loopbackApi({ visits: 3 })];
  const book = await workspace.tool(
    [
      post(`${bookings.url}/{{args.slot}}`, {}, { ...publish("ref", "userdata"), silent: true }),
      say("Booked:\n{{userdata.ref}}."),
    ],
    { once },
  );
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
  const calls = async () => {
    const { items } = await server.ok("GET", `/v1/calls?agent_id=${id}`);
    return Promise.all(items.map((call: { id: string }) => server.ok("GET", `/v1/calls/${call.id}`)));
  };
  return { id, book, bookings, crm, calls, number: `+1555555${people++}` };
}

export async function connectMcp(agentId: string, headers = {}): Promise<Client> {
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${server.key}`, ...headers } };
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${server.url}/mcp/${agentId}`), { requestInit }),
  );
  onTestFinished(() => client.close());
  return client;
}

export function sendVapi(agentId: string, message: Fields, options = {}): Promise<TestResponse> {
  return server.request("POST", `/v1/platforms/vapi/${agentId}`, { message }, options);
}

export async function sendRetell(
  agentId: string,
  body: Fields,
  { key = server.key, signature }: { key?: string; signature?: string } = {},
): Promise<TestResponse> {
  const text = JSON.stringify(body, null, 1);
  const headers = { "x-retell-signature": signature ?? (await sign(text, key)) };
  return server.request("POST", `/v1/platforms/retell/${agentId}`, text, { key: null, headers });
}

/** Rejects unless the answer is a 200, which is all that these platforms read. */
async function bodyOf(sending: Promise<TestResponse>): Promise<TestResponse["body"]> {
  const { status, body, text } = await sending;
  if (status !== 200) throw Object.assign(new Error(text), { status });
  return body;
}

/** One conversation, as a platform holds it. */
interface Conversation {
  hasRequestIds?: true;
  /** Gives the platform's variables. */
  start?: () => Promise<Fields>;
  run: (name: string, args: Fields, requestId: string) => Promise<{ result?: unknown; error?: unknown }>;
  /** Reports the lines "Hi" and "Book", and the summary "Booked.". */
  end?: () => Promise<unknown>;
}

type Converse = (caller: { id: string; number: string; key?: string; callId?: string }) => Conversation;

export const CONVERSATIONS: Record<PlatformSetup["platform"], Converse> = {
  mcp: ({ id, number, key = server.key }) => ({
    hasRequestIds: true,
    async run(name, args, requestId) {
      const client = await connectMcp(id, {
        authorization: `Bearer ${key}`,
        "Patchbay-Contact-Key": number,
        "Idempotency-Key": requestId,
      });
      const { isError, content } = await client.callTool({ name, arguments: args });
      const [{ text }] = content as [{ type: "text"; text: string }];
      return isError === false ? { result: text } : { error: isError && text };
    },
  }),

  vapi({ id, number, key = server.key, callId = "first" }) {
    const send = (message: Fields) =>
      bodyOf(sendVapi(id, { call: { id: callId }, customer: { number }, ...message }, { key }));
    const messages = [
      { role: "system", message: "prompt" },
      { role: "bot", message: "Hi" },
      { role: "user", message: "Book" },
      { role: "tool_calls" },
    ];
    return {
      hasRequestIds: true,
      start: async () => (await send({ type: "assistant-request" })).assistantOverrides.variableValues,
      async run(name, args, requestId) {
        const toolCallList = [{ id: requestId, function: { name, arguments: args } }];
        const [{ result, error }] = (await send({ type: "tool-calls", toolCallList })).results;
        return { result, error };
      },
      end: () =>
        send({ type: "end-of-call-report", analysis: { summary: "Booked." }, artifact: { messages } }),
    };
  },

  retell({ id, number, key = server.key, callId = "first" }) {
    const send = (body: Fields) => bodyOf(sendRetell(id, body, { key }));
    const call: Fields = { call_id: callId, direction: "inbound", from_number: number };
    const transcript_object = [
      { role: "agent", content: "Hi" },
      { role: "user", content: "Book" },
    ];
    return {
      async start() {
        const numbers = { from_number: number, to_number: "+15555550100" };
        const { call_inbound } = await send({ event: "call_inbound", call_inbound: numbers });
        call.metadata = call_inbound.metadata;
        return call_inbound.dynamic_variables;
      },
      run: (name, args) => send({ name, args, call }),
      async end() {
        const [ended, call_analysis] = [{ ...call, transcript_object }, { call_summary: "Booked." }];
        for (const _ of [1, 2]) await send({ event: "call_ended", call: ended });
        await send({ event: "call_analyzed", call: { ...ended, call_analysis } });
      },
    };
  },

  elevenlabs({ id, number, key = server.key, callId = "first" }) {
    const send = (path: string, body: unknown, options = {}) =>
      bodyOf(server.request("POST", `/v1/platforms/elevenlabs/${id}/${path}`, body, { key, ...options }));
    const call_sid = `CA-${callId}`;
    const headers = {
      "Patchbay-Conversation-Id": callId,
      "Patchbay-Call-Sid": call_sid,
      "Patchbay-Caller-Id": number,
    };
    const data = {
      conversation_id: callId,
      transcript: [
        { role: "agent", message: "Hi" },
        { role: "agent", message: null },
        { role: "user", message: "Book" },
      ],
      analysis: { transcript_summary: "Booked." },
      metadata: { phone_call: { call_sid } },
    };
    return {
      async start() {
        const body = { caller_id: number, agent_id: "theirs", called_number: "+15555550100", call_sid };
        return (await send("start", body)).dynamic_variables;
      },
      run: (name, args) => send(`tools/${name}`, args, { headers }),
      end() {
        const body = JSON.stringify({ type: "post_call_transcription", data });
        const time = Math.floor(Date.now() / 1000);
        const digest = createHmac("sha256", key).update(`${time}.${body}`).digest("hex");
        return send("end", body, {
          key: null,
          headers: { "ElevenLabs-Signature": `t=${time},v0=${digest}` },
        });
      },
    };
  },
};
