import { equal } from "node:assert/strict";
import { get } from "@patchbay/testing/operations";
import { unique } from "@patchbay/testing/test-workspace";
import { stringify } from "yaml";
import { startCommandLine } from "../start-command-line.ts";
import { expectText, times, type Jobs } from "./job.ts";

export const AUTHORING_JOBS: Jobs = {
  async "50 tools of 200 operations"({ server, browser, share, onEnd }) {
    const operations = times(200 * share, (index) => get(`https://api.example.com/orders/${index}`));
    const cli = startCommandLine({ PATCHBAY_URL: server.url, PATCHBAY_API_KEY: server.key }, onEnd);
    for (const name of times(50, () => unique("tool")))
      cli.write(`patchbay/${name}.json`, { name, description: "Looks orders up.", operations });
    await cli.patchbay("push");
    const list = async () => (await server.ok("GET", "/v1/tools?limit=50")).items;
    const [{ id, name }] = await list();
    return {
      "listing them": async () => equal((await list()).length, 50),
      "CLI, check": () => cli.patchbay("check"),
      "CLI, push with no change": () => cli.patchbay("push"),
      "console, the list": () => browser.show("/tools", name),
      "console, the editor": () => browser.show(`/tools/edit?id=${id}`, `/orders/${operations.length - 1}`),
    };
  },

  async "500 tools and 200 agents"({ server, browser, share, onEnd }) {
    await server.ok("POST", "/v1/secrets", { name: "KEY", value: "a-key-that-all-tools-send" });
    const headers = { "X-Key": "{{secrets.KEY}}" };
    const operations = times(5, (index) => get(`https://api.example.com/orders/${index}`, { headers }));
    const tools = times(500 * share, (index) => `tool_${index}`);
    const cli = startCommandLine({ PATCHBAY_URL: server.url, PATCHBAY_API_KEY: server.key }, onEnd);
    for (const name of tools) cli.write(`patchbay/${name}.json`, { name, operations });
    for (const index of times(200 * share, (index) => index)) {
      const config = {
        tools: times(10, (offset) => tools[(index * 3 + offset) % tools.length]),
        handoffs: index === 0 ? [] : [{ name: "to_first", agent: "agent_0" }],
      };
      cli.write(`patchbay/agent_${index}.json`, { name: `agent_${index}`, config });
    }
    await cli.patchbay("push");
    cli.write("patchbay/tool_0.json", { name: "tool_0", description: "Changed.", operations });
    const [{ id }] = (await server.ok("GET", "/v1/tools?name=tool_0")).items;
    const preview = async (change: object, expected: string): Promise<void> =>
      expectText(await server.ok("POST", "/v1/impact", { changes: [change] }), expected);
    return {
      "what deleting a tool affects": () => preview({ action: "tools.delete", id }, "agent_0"),
      "what deleting the secret of all affects": () =>
        preview({ action: "secrets.delete", name: "KEY" }, "fails"),
      "what is failing": async () =>
        equal((await server.ok("GET", "/v1/impact/problems")).problems.length, 0),
      "CLI, a dry run of one change": () => cli.patchbay("push", "--dry-run"),
      "console, the tools": () => browser.show("/tools", "Live v1"),
    };
  },

  async "A tool with 100 saved tests"({ server, share }) {
    const operations = [get("https://api.example.com/orders")];
    const tool = `/v1/tools/${(await server.ok("POST", "/v1/tools", { name: unique("tool"), operations })).id}`;
    const run = await server.ok("POST", `${tool}/run`, { mocks: [{ path: "0" }] });
    for (const name of times(100 * share, (index) => `Test ${index}`))
      await server.ok("POST", `/v1/runs/${run.id}/save-as-test`, { name });
    return {
      async "changing and publishing it"() {
        await server.ok("PATCH", tool, { description: unique("Looks orders up") });
        await server.ok("POST", `${tool}/publish`);
      },
    };
  },

  "An OpenAPI document of 7,000 schemas"({ server, share }) {
    const source = circularDocument(7000 * share);
    const operations = times(20, (index) => `POST /things${index}`);
    const importing = (document: string) => async () =>
      expectText(await server.ok("POST", "/v1/imports/openapi", { document, operations }), "post_things19");
    return Promise.resolve({
      "importing JSON": importing(JSON.stringify(source)),
      "importing YAML": importing(stringify(source)),
    });
  },
};

function circularDocument(schemas: number): object {
  const reference = (index: number): object => ({ $ref: `#/components/schemas/S${index % schemas}` });
  const operation = (index: number): object => ({
    post: { requestBody: { content: { "application/json": { schema: reference(index) } } } },
  });
  const schema = (index: number): object => ({
    type: "object",
    properties: Object.fromEntries(times(30, (field) => [`field${field}`, reference(index * 7 + field)])),
  });
  return {
    openapi: "3.1.0",
    servers: [{ url: "https://api.example.com" }],
    paths: Object.fromEntries(times(schemas, (index) => [`/things${index}`, operation(index)])),
    components: { schemas: Object.fromEntries(times(schemas, (index) => [`S${index}`, schema(index)])) },
  };
}
