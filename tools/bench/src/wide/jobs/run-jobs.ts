import { equal, ok } from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { Patchbay } from "@patchbay/sdk";
import { get, post, publish, say, set } from "@patchbay/testing/operations";
import { startLoopbackApi } from "@patchbay/testing/start-loopback-api";
import { startScriptedModel } from "@patchbay/testing/start-scripted-model";
import { TestWorkspace, unique } from "@patchbay/testing/test-workspace";
import { startCommandLine } from "../start-command-line.ts";
import { expectText, times, type Jobs, type Setting, type Ways } from "./job.ts";

export const RUN_JOBS: Jobs = {
  async "A 1 MiB answer, 20 secrets"(setting) {
    const secrets = times(20 * setting.share, () => ({
      name: unique("KEY").toUpperCase(),
      value: `sk_${randomBytes(16).toString("hex")}`,
    }));
    const orders = times(8400 * setting.share, (id) => ({
      id,
      note: `Left with a neighbour at number ${id}.`,
      reference: secrets[id]?.value ?? randomBytes(24).toString("hex"),
    }));
    const answer = JSON.stringify({ orders });
    const api = await startLoopbackApi((_, response) => void response.end(answer));
    setting.onEnd(() => api.close());
    const headers = Object.fromEntries(
      secrets.map(({ name }, index) => [`X-${index}`, `{{secrets.${name}}}`]),
    );
    const operations = [get(api.url, { headers }, publish("orders.0.id"))];
    return waysToRun(setting, { operations, secrets, expected: `[redacted:${secrets[0]?.name}]` });
  },

  "200 operations"(setting) {
    const operations = times(200 * setting.share, (index) => say(`Line ${index}.`));
    return waysToRun(setting, { operations, expected: `Line ${operations.length - 1}.` });
  },

  async "200 writes to a 256 KiB bag"(setting) {
    const { server, browser, share } = setting;
    const operations = [...times(200 * share - 1, (index) => set(`new_${index}`, index)), say("Done.")];
    const userdata = Object.fromEntries(times(2000 * share, (index) => [`key_${index}`, "x".repeat(110)]));
    await server.ok("PATCH", "/v1/contacts/large", { set: userdata });
    return {
      ...(await waysToRun(setting, { operations, expected: "Done.", userdata })),
      "console, the contact": () => browser.show("/contacts/view?key=large", "key_0"),
    };
  },

  async "A call that has made 400 bookings with once"({ server, browser, share, onEnd }) {
    const clinic = await startLoopbackApi({ ref: "B-1" });
    onEnd(() => clinic.close());
    const workspace = new TestWorkspace(server);
    const operations = [post(clinic.url, { body: { slot: "{{args.slot}}" } })];
    const [book, plain] = [
      await workspace.tool(operations, { once: true }),
      await workspace.tool(operations),
    ];
    const call = await workspace.call(
      { tools: [book.ref, plain.ref] },
      { userdata: { notes: "x".repeat(80_000) } },
    );
    let slot = 0;
    while (slot < 400 * share) await call.run(book, { slot: ++slot });
    return {
      "one more": async () => equal((await call.run(book, { slot: ++slot })).repeat_of, null),
      "a repeat": async () => ok((await call.run(book, { slot })).repeat_of),
      "one without once": async () => ok((await call.run(plain, { slot })).ok),
      "reading it": async () => ok((await call.read()).runs.length > 0),
      "console, the call": () => browser.show(`/calls/view?id=${call.id}`, book.name),
    };
  },

  async "A chat of 500 turns"({ server, browser, share, onEnd }) {
    const model = await startScriptedModel([], { rest: "Certainly." });
    onEnd(() => model.close());
    const chat = await new TestWorkspace(server).chat({ model: model.config });
    for (let turn = 0; turn < 500 * share; turn++) await chat.send(`This is question ${turn}.`);
    return {
      "the next turn": async () => equal((await chat.send("And then?")).items.at(-1).text, "Certainly."),
      "reading it": async () => ok((await chat.read()).items.length >= 1000 * share),
      "console, the call": () => browser.show(`/calls/view?id=${chat.id}`, `question ${500 * share - 1}.`),
    };
  },
};

interface Run {
  operations: Record<string, unknown>[];
  expected: string;
  userdata?: object;
  secrets?: { name: string; value: string }[];
}

async function waysToRun(
  { server, browser, onEnd }: Setting,
  { operations, expected, userdata = {}, secrets = [] }: Run,
): Promise<Ways> {
  for (const secret of secrets) await server.ok("POST", "/v1/secrets", secret);
  const workspace = new TestWorkspace(server);
  const tool = await workspace.tool(operations);
  const agent = await workspace.agent({ tools: [tool.ref] });
  const [call, shown] = [
    await workspace.call(agent, { userdata }),
    await workspace.call(agent, { userdata }),
  ];
  const run = await shown.run(tool);

  const sdk = new Patchbay({ url: server.url, apiKey: server.key });
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: tool.name, arguments: {} } };
  const headers = { accept: "application/json, text/event-stream", "patchbay-call-id": call.id };
  const cli = startCommandLine(Object.fromEntries(secrets.map(({ name, value }) => [name, value])), onEnd);
  cli.write("tool.json", { name: tool.name, operations });
  cli.write("input.json", { userdata });
  return {
    REST: async () => expectText(await call.run(tool), expected),
    "REST, a test run": async () =>
      expectText(await server.ok("POST", `/v1/tools/${tool.id}/run`, { userdata }), expected),
    SDK: async () => expectText(await sdk.calls.runTool(call.id, tool.name), expected),
    MCP: async () =>
      expectText((await server.request("POST", `/mcp/${agent}`, request, { headers })).text, expected),
    CLI: async () =>
      expectText(await cli.patchbay("run", "tool.json", "--input", "input.json", "--json"), expected),
    "console, the run": () => browser.show(`/runs/view?id=${run.id}`, expected),
    "console, the call": () => browser.show(`/calls/view?id=${shown.id}`, "Transcript"),
  };
}
