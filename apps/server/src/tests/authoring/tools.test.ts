import { startTestServer, type TestServer } from "@patchbay/testing/test-server";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";

let server: TestServer;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.close());

let count = 0;
const say = (text: string) => ({ kind: "say", config: { text } });
const draft = (fields = {}) =>
  server.ok("POST", "/v1/tools", { name: `tool_${++count}`, operations: [say("one")], ...fields });
const agentWith = (config: object) => server.ok("POST", "/v1/agents", { name: `Agent ${++count}`, config });
const publish = (kind: string, id: string, body?: object) =>
  server.ok("POST", `/v1/${kind}/${id}/publish`, body);
const workspaceId = async () => (await server.ok("GET", "/v1/workspace")).id;

async function publishChange(toolId) {
  await server.ok("PATCH", `/v1/tools/${toolId}`, { description: `Change ${++count}` });
  return publish("tools", toolId);
}

describe("a tool", () => {
  test("has a finding for each blank argument, query key and body key", async () => {
    const config = {
      method: "POST",
      url: "https://example.com/",
      query: { "": "a" },
      body: { list: [{ " ": 1 }] },
    };
    const { id } = await server.ok("POST", "/v1/tools", {
      name: "blank_keys",
      json_schema: { type: "object", properties: { "": { type: "string" } } },
      operations: [{ kind: "http", config }],
    });
    expect(await server.ok("POST", `/v1/tools/${id}/validate`, {})).toMatchObject({
      errors: [{ code: "blank_key", path: "json_schema.properties" }],
      warnings: [
        { code: "blank_key", path: "operations.0.config.query" },
        { code: "blank_key", path: "operations.0.config.body.list.0" },
      ],
    });
  });

  test("goes from draft to versions and back", async () => {
    const { id, ...created } = await draft({ once: true });
    const at = `/v1/tools/${id}`;
    expect(created).toMatchObject({ revision: 1, published_version: null, has_unpublished_changes: true });
    expect(await publish("tools", id, { changelog: "First" })).toEqual({
      version: 1,
      unchanged: false,
      warnings: [],
    });
    expect(await server.ok("GET", at)).toMatchObject({
      published_version: 1,
      has_unpublished_changes: false,
    });

    const patched = await server.ok("PATCH", at, { operations: [say("two")] });
    expect(patched).toMatchObject({ once: true, revision: 2, has_unpublished_changes: true });
    await publish("tools", id);
    expect(await server.ok("POST", `${at}/rollback`, { version: 1 })).toMatchObject({
      published_version: 1,
      has_unpublished_changes: true,
      operations: [say("two")],
    });

    const newest = await server.ok("GET", `${at}/versions?limit=1`);
    expect(newest.items).toMatchObject([{ version: 2, live: false }]);
    expect(await server.ok("GET", `${at}/versions?cursor=${newest.next_cursor}`)).toMatchObject({
      items: [{ version: 1, live: true, changelog: "First" }],
      next_cursor: null,
    });
    expect((await server.ok("GET", `${at}/versions/1`)).definition.operations).toMatchObject([say("one")]);
    expect((await publish("tools", id)).version).toBe(3);
    expect((await server.request("POST", `${at}/rollback`, { version: 9 })).status).toBe(404);
    expect((await server.request("GET", `${at}/versions?cursor=x`)).status).toBe(400);
  });

  test("with errors is saved, but not published", async () => {
    const { id } = await draft({ operations: [say("{{tooldata.eta}}")] });
    const { errors } = await server.ok("POST", `/v1/tools/${id}/validate`);
    expect(errors).toMatchObject([{ path: "operations.0.config.text", code: "unpublished_tooldata" }]);
    const refusal = await server.request("POST", `/v1/tools/${id}/publish`);
    expect(refusal).toMatchObject({ status: 400, body: { code: "BAD_REQUEST", issues: errors } });
    expect(refusal.body.message).toContain("operations.0.config.text");
  });

  test("has a name of its own, until it is deleted", async () => {
    const [first, second] = [await draft(), await draft()];
    expect((await server.request("POST", "/v1/tools", { name: first.name })).status).toBe(409);
    expect((await server.request("PATCH", `/v1/tools/${second.id}`, { name: first.name })).status).toBe(409);
    await server.ok("DELETE", `/v1/tools/${first.id}`);
    expect((await server.request("GET", `/v1/tools/${first.id}`)).status).toBe(404);
    await server.ok("PATCH", `/v1/tools/${second.id}`, { name: first.name });
    expect((await server.ok("GET", `/v1/tools?name=${first.name}`)).items).toMatchObject([{ id: second.id }]);
  });

  test("keeps concurrent changes to different fields, and refuses a stale revision", async () => {
    const at = `/v1/tools/${(await draft()).id}`;
    const changes = [{ once: true }, { silent: true }, { description: "New" }];
    await Promise.all(changes.map((change) => server.ok("PATCH", at, change)));
    expect(await server.ok("GET", at)).toMatchObject({
      once: true,
      silent: true,
      description: "New",
      revision: 4,
    });

    const racing = await Promise.all(
      changes.map((change) => server.request("PATCH", at, { ...change, revision: 4 })),
    );
    expect(racing.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409, 409]);
    expect((await server.request("POST", `${at}/publish`, { revision: 4 })).status).toBe(409);
  });

  test("gets a number for each of its concurrent changes", async () => {
    const { id } = await draft();
    const published = await Promise.all(Array.from({ length: 8 }, () => publishChange(id)));
    const made = published.filter(({ unchanged }) => !unchanged).map(({ version }) => version);
    expect(made.sort((a, b) => a - b)).toEqual(made.map((_, index) => index + 1));
    expect((await server.ok("GET", `/v1/tools/${id}`)).published_version).toBe(made.length);
  });

  test("is stored as written", async () => {
    const body = String.raw`{"z":"\u0000 \ud800","__proto__":{"a":1},"$type":"DateTime","id":12345678901234567890}`;
    const definition = `{"name":"exact","operations":[{"kind":"http","config":{"method":"POST","url":"https://example.com","body":${body}}}]}`;
    const { id } = await server.ok("POST", "/v1/tools", definition);
    await publish("tools", id);
    const { text } = await server.request("GET", `/v1/tools/${id}/versions/1`);
    expect(text).toContain(body.replace(/\d{20}/, '"$&"'));
  });

  test("is listed newest first, page by page", async () => {
    const key = await server.createWorkspace();
    for (const name of ["a", "b", "c"]) await server.ok("POST", "/v1/tools", { name }, { key });
    const first = await server.ok("GET", "/v1/tools?limit=2", undefined, { key });
    expect(first.items).toMatchObject([{ name: "c" }, { name: "b" }]);
    const rest = await server.ok("GET", `/v1/tools?limit=2&cursor=${first.next_cursor}`, undefined, { key });
    expect(rest).toMatchObject({ items: [{ name: "a" }], next_cursor: null });
  });
});

describe("an agent", () => {
  test("pins its tools, and shows when a pin is behind", async () => {
    const tool = await draft();
    const { id } = await agentWith({ on_enter: { tool_id: tool.id } });
    expect((await server.request("POST", `/v1/agents/${id}/publish`)).body.issues).toMatchObject([
      { code: "unpublished_tool" },
    ]);
    await publish("tools", tool.id);
    await publish("agents", id);
    await publishChange(tool.id);
    expect((await server.ok("GET", `/v1/agents/${id}`)).pins).toEqual([
      { tool_id: tool.id, name: tool.name, version: 1, published_version: 2, behind: true },
    ]);
    expect((await server.ok("GET", `/v1/tools/${tool.id}/agents`)).items).toMatchObject([{ id }]);

    await publish("agents", id);
    expect((await server.ok("GET", `/v1/agents/${id}`)).pins).toMatchObject([{ version: 2, behind: false }]);
    expect((await server.ok("GET", `/v1/agents/${id}/versions/1`)).pins).toEqual({ [tool.id]: 1 });
  });

  test("moves one pin, and leaves the other pins and its draft", async () => {
    const tools = [(await draft()).id, (await draft()).id];
    const { id } = await agentWith({ greeting: "Live", tools: tools.map((tool_id) => ({ tool_id })) });
    const updatePin = (tool_id) => server.request("POST", `/v1/agents/${id}/pins`, { tool_id });
    expect((await updatePin(tools[0])).status).toBe(400);
    for (const tool of tools) await publish("tools", tool);
    await publish("agents", id);
    for (const tool of tools) await publishChange(tool);
    await server.ok("PATCH", `/v1/agents/${id}`, { config: { greeting: "Draft" } });

    expect((await updatePin(tools[0])).body).toEqual({ version: 2, unchanged: false, warnings: [] });
    expect(await server.ok("GET", `/v1/agents/${id}/versions/2`)).toMatchObject({
      definition: { config: { greeting: "Live" } },
      pins: { [tools[0]]: 2, [tools[1]]: 1 },
    });
    expect((await server.ok("GET", `/v1/agents/${id}`)).config.greeting).toBe("Draft");
    expect((await updatePin("tool_other")).status).toBe(400);
  });

  test("keeps a publish that lands while a pin is being moved", async () => {
    const tool_id = (await draft()).id;
    await publish("tools", tool_id);
    const tools = [{ tool_id }];
    const { id } = await agentWith({ greeting: "Old", tools });
    await publish("agents", id);
    await server.ok("PATCH", `/v1/agents/${id}`, { config: { greeting: "New", tools } });
    const { agents } = server.services.catalog;
    vi.spyOn(agents, "review").mockImplementationOnce(async (...input) => {
      await publish("agents", id);
      await publishChange(tool_id);
      return agents.review(...input);
    });

    const { version } = await server.ok("POST", `/v1/agents/${id}/pins`, { tool_id });
    expect(await server.ok("GET", `/v1/agents/${id}/versions/${version}`)).toMatchObject({
      version: 3,
      live: true,
      definition: { config: { greeting: "New" } },
    });
  });

  test("resolves to its live version, a numbered one or its draft", async () => {
    const { agents, tools } = server.services.catalog;
    const workspace = await workspaceId();
    const tool = await draft();
    const { id } = await agentWith({ greeting: "One", tools: [{ tool_id: tool.id }] });
    await expect(agents.resolve(workspace, id)).rejects.toMatchObject({ code: "BAD_REQUEST" });
    await expect(agents.resolve(workspace, id, "draft")).rejects.toMatchObject({
      issues: [{ code: "unpublished_tool" }],
    });
    await expect(agents.resolve(workspace, id, 1)).rejects.toMatchObject({ code: "NOT_FOUND" });

    await publish("tools", tool.id);
    expect(await agents.resolve(workspace, id, "draft")).toMatchObject({
      version: null,
      pins: { [tool.id]: 1 },
    });
    await publish("agents", id);
    await server.ok("PATCH", `/v1/agents/${id}`, { config: { greeting: "Two" } });
    await publish("agents", id);
    expect(await agents.resolve(workspace, id)).toMatchObject({ version: 2, config: { greeting: "Two" } });
    await server.ok("POST", `/v1/agents/${id}/rollback`, { version: 1 });
    expect(await agents.resolve(workspace, id)).toBe(await agents.resolve(workspace, id, 1));
    await expect(agents.resolve("ws_other", id, 1)).rejects.toMatchObject({ code: "NOT_FOUND" });

    await server.ok("DELETE", `/v1/tools/${tool.id}`);
    await server.ok("DELETE", `/v1/agents/${id}`);
    await expect(agents.resolve(workspace, id)).rejects.toMatchObject({ code: "NOT_FOUND" });
    expect((await agents.snapshot(id, 2)).config.greeting).toBe("Two");
    expect((await tools.plan(tool.id, 1)).definition.name).toBe(tool.name);
  });
});

test("another workspace finds none of it", async () => {
  const key = await server.createWorkspace();
  const [tool, agent] = [await draft(), await agentWith({})];
  await Promise.all([publish("tools", tool.id), publish("agents", agent.id)]);
  for (const at of [`/v1/tools/${tool.id}`, `/v1/agents/${agent.id}`]) {
    const requests: [string, string, object?][] = [
      ["GET", at],
      ["PATCH", at, { name: "mine" }],
      ["DELETE", at],
      ["POST", `${at}/validate`],
      ["POST", `${at}/publish`],
      ["POST", `${at}/rollback`, { version: 1 }],
      ["GET", `${at}/versions`],
      ["GET", `${at}/versions/1`],
    ];
    for (const [method, path, body] of requests) {
      expect((await server.request(method, path, body, { key })).status, `${method} ${path}`).toBe(404);
    }
  }
  const own = await server.ok(
    "POST",
    "/v1/agents",
    { name: "Own", config: { tools: [{ tool_id: tool.id }] } },
    { key },
  );
  expect((await server.request("POST", `/v1/agents/${own.id}/publish`, {}, { key })).status).toBe(400);
});

test("publishing and validating list 100 findings at most", async () => {
  const { id } = await draft({ operations: Array.from({ length: 150 }, () => say("{{args.a}} {{args.b}}")) });
  const { body } = await server.request("POST", `/v1/tools/${id}/publish`);
  const { errors } = await server.ok("POST", `/v1/tools/${id}/validate`);
  expect({ issues: body.issues.length, errors: errors.length }).toEqual({ issues: 100, errors: 100 });
  expect(body.message).toContain("at least 99 more");
});
