import { equal, ok } from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { Patchbay } from "@patchbay/sdk";
import { get, publish, say, set } from "@patchbay/testing/operations";
import type { ServerProcess } from "@patchbay/testing/server-process";
import { startLoopbackApi } from "@patchbay/testing/start-loopback-api";
import { startScriptedModel } from "@patchbay/testing/start-scripted-model";
import { TestWorkspace, unique, type TestTool } from "@patchbay/testing/test-workspace";
import type { OnEnd } from "../harness/benchmark.ts";

/** What to time, by name. Each throws at a wrong answer. */
type Ways = Record<string, () => Promise<unknown>>;
/** Sets a job up at a `share` of the size that its name gives. */
type Job = (setting: { server: ServerProcess; share: number; onEnd: OnEnd }) => Promise<Ways>;

function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}

export const JOBS: Record<string, Job> = {
  async "A 1 MiB answer, 20 secrets"({ server, share, onEnd }) {
    const secrets = times(20 * share, () => ({
      name: unique("KEY").toUpperCase(),
      value: `sk_${randomBytes(16).toString("hex")}`,
    }));
    for (const secret of secrets) await server.ok("POST", "/v1/secrets", secret);
    const orders = times(8400 * share, (id) => ({
      id,
      note: `Left with a neighbour at number ${id}.`,
      reference: secrets[id]?.value ?? randomBytes(24).toString("hex"),
    }));
    const answer = JSON.stringify({ orders });
    const api = await startLoopbackApi((_, response) => void response.end(answer));
    onEnd(() => api.close());
    const headers = Object.fromEntries(
      secrets.map(({ name }, index) => [`X-${index}`, `{{secrets.${name}}}`]),
    );
    const tool = await new TestWorkspace(server).tool([get(api.url, { headers }, publish("orders.0.id"))]);
    return waysToRun(server, { tool, expected: `[redacted:${secrets[0]?.name}]` });
  },

  async "200 operations"({ server, share }) {
    const tool = await new TestWorkspace(server).tool(times(200 * share, (index) => say(`Line ${index}.`)));
    return waysToRun(server, { tool, expected: `Line ${200 * share - 1}.` });
  },

  async "200 writes to a 256 KiB bag"({ server, share }) {
    const tool = await new TestWorkspace(server).tool([
      ...times(200 * share - 1, (index) => set(`new_${index}`, index)),
      say("Done."),
    ]);
    const userdata = Object.fromEntries(times(2000 * share, (index) => [`key_${index}`, "x".repeat(110)]));
    return waysToRun(server, { tool, expected: "Done.", userdata });
  },

  async "A chat of 500 turns"({ server, share, onEnd }) {
    const model = await startScriptedModel([], { rest: "Certainly." });
    onEnd(() => model.close());
    const chat = await new TestWorkspace(server).chat({ model: model.config });
    for (let turn = 0; turn < 500 * share; turn++) await chat.send(`This is question ${turn}.`);
    return {
      "the next turn": async () => equal((await chat.send("And then?")).items.at(-1).text, "Certainly."),
      "reading it": async () => ok((await chat.read()).items.length >= 1000 * share),
    };
  },

  async "50 tools of 200 operations"({ server, share }) {
    const operations = times(200 * share, (index) => get(`https://api.example.com/orders/${index}`));
    for (let count = 0; count < 50; count++)
      await server.ok("POST", "/v1/tools", { name: unique("tool"), operations });
    return {
      "listing them": async () => equal((await server.ok("GET", "/v1/tools?limit=50")).items.length, 50),
    };
  },

  async "A CSV of 100,000 people"({ server, share }) {
    const rows = times(
      100_000 * share,
      (index) => `(202) ${200 + (index % 700)}-${1000 + (index % 8999)},Person ${index}`,
    );
    const list = { csv: ["phone,name", ...rows].join("\n"), default_country: "US" };
    return {
      "reading it": async () =>
        equal((await server.ok("POST", "/v1/calls/batches/preview", list)).total, rows.length),
    };
  },
};

async function waysToRun(
  server: ServerProcess,
  { tool, expected, userdata = {} }: { tool: TestTool; expected: string; userdata?: object },
): Promise<Ways> {
  const workspace = new TestWorkspace(server);
  const agent = await workspace.agent({ tools: [tool.ref] });
  const call = await workspace.call(agent, { userdata });
  const sdk = new Patchbay({ url: server.url, apiKey: server.key });
  const verify = (answer: unknown): void => {
    const text = JSON.stringify(answer);
    ok(text.includes(expected), `Expected ${expected} in ${text.slice(0, 500)}`);
  };
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: tool.name, arguments: {} } };
  const headers = { accept: "application/json, text/event-stream", "patchbay-call-id": call.id };
  return {
    REST: async () => verify(await call.run(tool)),
    SDK: async () => verify(await sdk.calls.runTool(call.id, tool.name)),
    MCP: async () => verify((await server.request("POST", `/mcp/${agent}`, request, { headers })).text),
  };
}
