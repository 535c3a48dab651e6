import { startServerProcess } from "@patchbay/testing/server-process";
import { say } from "@patchbay/testing/operations";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { afterAll, expect, test } from "vitest";

// An issue for each item would end this process.
const server = await startServerProcess({ NODE_OPTIONS: "--max-old-space-size=256" });
afterAll(() => server.close());
const workspace = new TestWorkspace(server);

const items = Array(1_000_000).fill(1);
const keys = Object.fromEntries(items.slice(0, 150_000).map((one, n) => [`k${n}`, one]));
const json_schema = { properties: { names: { items: { type: "string" } } } };
const tool = await workspace.tool([say("x")], { json_schema });
const agent = await workspace.agent({ tools: [tool.ref] });
const call = await workspace.call(agent);

test.each([
  ["an array", "PATCH", `${call.path}/userdata`, { unset: items }],
  ["unknown keys", "PATCH", `${call.path}/userdata`, keys],
  ["a record", "POST", "/v1/calls", { agent_id: agent, vars: keys }],
  ["tRPC", "POST", "/trpc/tools.create", { name: "t", operations: items }],
  [
    "a platform",
    "POST",
    `/v1/platforms/vapi/${agent}`,
    { message: { type: "end-of-call-report", artifact: { messages: items } } },
  ],
])("a flood of bad items gets 100 issues: %s", async (_, method, path, sent) => {
  const { status, body } = await server.request(method, path, sent);
  const { issues, message } = body.error ? { ...body.error, ...body.error.data } : body;
  expect({ status, count: issues.length, message }).toEqual({
    status: 400,
    count: 100,
    message: expect.stringContaining("at least 99 more"),
  });
});

test("a flood of bad arguments fails the run", async () => {
  expect(await call.run(tool, { names: items })).toMatchObject({
    error: "argument 'names.0' must be string",
  });
});

test("MCP refuses a flood in the protocol's own fields, and hands one in the arguments to the tool", async () => {
  const send = (method, params) =>
    fetch(`${server.url}/mcp/${agent}`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${server.key}`,
        accept: "application/json, text/event-stream",
        "content-type": "application/json",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    }).then((answer) => answer.text());
  expect(await send("initialize", { clientInfo: { icons: items } })).toContain("at most 2000 values");
  expect(await send("tools/call", { name: tool.name, arguments: { names: items } })).toContain(
    "must be string",
  );
});
