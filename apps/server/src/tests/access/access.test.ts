import { startTestServer, type TestServer } from "@patchbay/testing/test-server";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

let server: TestServer;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.close());

const statusOf = async (...request: Parameters<TestServer["request"]>) =>
  (await server.request(...request)).status;

describe("an API key", () => {
  test.each([
    ["viewer", { listTools: 200, createTool: 403, putSecret: 403, createKey: 403 }],
    ["editor", { listTools: 200, createTool: 200, putSecret: 403, createKey: 403 }],
    ["admin", { listTools: 200, createTool: 200, putSecret: 200, createKey: 200 }],
  ])("of a %s may do what its role allows", async (role, expected) => {
    const { key } = await server.ok("POST", "/v1/keys", { name: role, role });
    expect({
      listTools: await statusOf("GET", "/v1/tools", undefined, { key }),
      createTool: await statusOf("POST", "/v1/tools", { name: role }, { key }),
      putSecret: await statusOf("POST", "/v1/secrets", { name: "ROLE", value: "x" }, { key }),
      createKey: await statusOf("POST", "/v1/keys", { name: "more", role: "admin" }, { key }),
    }).toEqual(expected);
    expect((await server.ok("GET", "/v1/workspace", undefined, { key })).role).toBe(role);
  });

  test("is shown once, and stops working when revoked", async () => {
    const { id, key } = await server.ok("POST", "/v1/keys", { name: "CI", role: "viewer" });
    expect((await server.request("GET", "/v1/keys")).text).not.toContain(key);
    expect(JSON.stringify(await server.database.query("SELECT * FROM api_keys"))).not.toContain(key);
    expect(
      await statusOf("DELETE", `/v1/keys/${id}`, undefined, { key: await server.createWorkspace() }),
    ).toBe(404);
    expect(await statusOf("GET", "/v1/tools", undefined, { key })).toBe(200);
    expect((await server.ok("DELETE", `/v1/keys/${id}`)).revoked_at).toEqual(expect.any(String));
    expect(await statusOf("GET", "/v1/tools", undefined, { key })).toBe(401);
  });

  test("of an admin always remains, even when two are revoked at once", async () => {
    const key = await server.createWorkspace();
    await server.ok("POST", "/v1/keys", { name: "Second", role: "admin" }, { key });
    const { id: workspace } = await server.ok("GET", "/v1/workspace", undefined, { key });
    const { items } = await server.ok("GET", "/v1/keys", undefined, { key });
    const outcomes = await Promise.allSettled(
      items.map(({ id }) => server.services.accounts.keys.revoke(workspace, id)),
    );
    expect(outcomes.filter(({ status }) => status === "rejected")).toMatchObject([
      { reason: { code: "CONFLICT" } },
    ]);
  });
});

describe("a secret", () => {
  const put = (name: string, value: string, rest = {}) =>
    server.ok("POST", "/v1/secrets", { name, value, ...rest });

  test("is write-only, encrypted, and keeps its hosts when replaced", async () => {
    await put("CRM", "first-value", { allowed_hosts: ["API.Example.com", "*.example.org"] });
    const replaced = await put("CRM", "second-value");
    expect(replaced.allowed_hosts).toEqual(["api.example.com", "*.example.org"]);
    const seen = [
      replaced,
      await server.ok("GET", "/v1/secrets"),
      await server.database.query("SELECT * FROM secrets"),
    ];
    expect(JSON.stringify(seen)).not.toContain("-value");
    expect((await put("CRM", "third", { allowed_hosts: [] })).allowed_hosts).toEqual([]);
  });

  test("gets other hosts without its value, from the next run on", async () => {
    await put("MOVED", "kept-value", { allowed_hosts: ["old.example.com"] });
    const { id } = await server.ok("GET", "/v1/workspace");
    const load = async () => (await server.services.catalog.secrets.load(id, ["MOVED"])).get("MOVED");
    await load();
    await server.ok("PATCH", "/v1/secrets/MOVED", { allowed_hosts: ["New.example.com"] });
    expect(await load()).toEqual({ value: "kept-value", allowedHosts: ["new.example.com"] });
    expect((await server.request("PATCH", "/v1/secrets/NONE", { allowed_hosts: [] })).status).toBe(404);
  });

  test.each(["https://example.com", "example.com:443", "example.com/a", "*", "a.*.com", "", "127.1"])(
    "cannot be bound to '%s'",
    async (host) => {
      const { body } = await server.request("POST", "/v1/secrets", {
        name: "BAD",
        value: "x",
        allowed_hosts: [host],
      });
      expect(body.issues).toMatchObject([{ path: "allowed_hosts.0" }]);
    },
  );

  test("shows what uses it, an old pin included, and can be deleted all the same", async () => {
    await put("USED", "a-value");
    const usedBy = async () =>
      (await server.ok("GET", "/v1/secrets")).items.find(({ name }) => name === "USED").used_by;
    const request = (headers: object) => [
      { kind: "http", config: { method: "GET", url: "https://example.com", headers } },
    ];
    const tool = await server.ok("POST", "/v1/tools", {
      name: "uses",
      operations: request({ A: "{{secrets.USED}}" }),
    });
    await server.ok("POST", `/v1/tools/${tool.id}/publish`);
    const agent = await server.ok("POST", "/v1/agents", {
      name: "Pins",
      config: { tools: [{ tool_id: tool.id }] },
    });
    await server.ok("POST", `/v1/agents/${agent.id}/publish`);
    expect(await usedBy()).toEqual([{ type: "tool", id: tool.id, name: "uses" }]);

    await server.ok("PATCH", `/v1/tools/${tool.id}`, { operations: request({}) });
    await server.ok("POST", `/v1/tools/${tool.id}/publish`);
    expect(await usedBy()).toEqual([{ type: "agent", id: agent.id, name: "Pins" }]);
    expect(await statusOf("DELETE", "/v1/secrets/USED")).toBe(200);
    expect(await statusOf("DELETE", "/v1/secrets/USED")).toBe(404);
  });

  test("is loaded only when named, and cached until any secret changes", async () => {
    const { secrets } = server.services.catalog;
    const { id } = await server.ok("GET", "/v1/workspace");
    const revision = async () =>
      (await server.database.prisma.workspace.findUniqueOrThrow({ where: { id } })).secretsRevision;
    const names = ["A", "MISSING"];
    await Promise.all([put("A", "one"), put("B", "other")]);

    const before = await revision();
    const loaded = await secrets.load(id, names, before);
    expect([...loaded]).toEqual([["A", { value: "one", allowedHosts: [] }]]);
    expect(await secrets.load(id, names)).toBe(loaded);
    await put("A", "two");
    expect(await secrets.load(id, names, before)).toBe(loaded);
    expect((await secrets.load(id, names, await revision())).get("A")?.value).toBe("two");
    await server.ok("DELETE", "/v1/secrets/A");
    expect((await secrets.load(id, names, await revision())).size).toBe(0);
    expect((await secrets.load("ws_other", ["B"])).size).toBe(0);
  });
});
