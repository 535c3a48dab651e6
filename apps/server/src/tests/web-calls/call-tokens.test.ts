import { code, say, set } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { suiteServer } from "@patchbay/testing/suite-server";
import { readEvents, replies, unique } from "@patchbay/testing/test-workspace";
import { sealCallToken } from "@patchbay/calls";
import { expect, test } from "vitest";

const { server, workspace } = await suiteServer();
const idleModel = { provider: "openai-compatible", name: "unused", base_url: "http://127.0.0.1:1/v1" };

async function mint(config = {}, start = {}) {
  const agent_id = await workspace.agent({ model: idleModel, ...config });
  const minted = await server.ok("POST", "/v1/calls/token", { agent_id, ...start });
  const path = `/v1/calls/${minted.id}`;
  const asPage = (method, what, body?, headers?) =>
    server.request(method, path + what, body, { key: minted.token, headers });
  return { ...minted, path, asPage, patch: (patch) => asPage("PATCH", "/userdata", patch) };
}

test("a token opens four routes of its own call, and no other route of the API", async () => {
  const [call, other] = [await mint(), await mint()];
  expect(call.url).toBe(`${server.url.replace("http", "ws")}${call.path}/socket`);
  const { paths } = await server.ok("GET", "/v1/openapi.json");
  const opened = [];
  for (const [path, methods] of Object.entries<object>(paths)) {
    for (const method of Object.keys(methods).map((name) => name.toUpperCase())) {
      const request = (id) =>
        server.request(
          method,
          path.replaceAll(/\{\w+\}/g, id),
          method === "POST" || method === "PATCH" ? { unknown: 1 } : undefined,
          { key: call.token },
        );
      expect((await request(other.id)).status, path).toBe(403);
      const { status, headers } = await request(call.id);
      expect(headers.get("access-control-allow-origin"), path).toBe(status === 403 ? null : "*");
      if (status !== 403) opened.push(`${method} ${path}`);
    }
  }
  expect(opened.sort((a, b) => a.localeCompare(b))).toEqual([
    "GET /v1/calls/{id}/userdata",
    "PATCH /v1/calls/{id}/userdata",
    "POST /v1/calls/{id}/end",
    "POST /v1/calls/{id}/messages",
  ]);
  const overTrpc = await server.request("POST", "/trpc/calls.get", { id: call.id }, { key: call.token });
  expect(overTrpc.status).toBe(403);

  const preflight = await server.request("OPTIONS", `${call.path}/userdata`, undefined, { key: null });
  expect(preflight.status).toBe(204);
  expect(preflight.headers.get("access-control-allow-methods")).toBe("GET, PATCH");
  expect((await server.request("OPTIONS", call.path, undefined, { key: null })).status).toBe(404);
});

test("a changed or an expired token is refused", async () => {
  const call = await mint();
  const { id: workspaceId } = await server.ok("GET", "/v1/workspace");
  const expired = sealCallToken(server.services.catalog.vault, {
    workspaceId,
    id: call.id,
    expiresAt: Date.now(),
  });
  for (const [key, message] of [
    [`${call.token}x`, "not valid"],
    [call.token.slice(0, 40), "not valid"],
    [expired, "expired"],
  ]) {
    const { status, body } = await server.request("GET", `${call.path}/userdata`, undefined, { key });
    expect(status).toBe(401);
    expect(body.message).toMatch(message);
  }
});

test("a page that only types is greeted, and sees nothing but the lines and its readable keys", async () => {
  const tool = await workspace.tool([
    set("score", "hidden-1"),
    { kind: "add_message", config: { text: "hidden-2" } },
    say("Checked."),
  ]);
  const model = await scriptedModel(
    [{ toolCalls: [{ name: tool.name }] }, { status: 400, body: { error: { message: "hidden-3" } } }],
    { rest: "A summary." },
  );
  const call = await mint(
    { model: model.config, greeting: "Hi {{userdata.nickname}}.", tools: [tool.ref] },
    {
      contact_key: unique("hidden"),
      userdata: { plan: "gold", account: "hidden-4" },
      vars: { v: "hidden-5" },
      readable_keys: ["plan"],
    },
  );
  const patched = await call.patch({ set: { nickname: "Al" } });
  expect(patched.body).toEqual({ userdata: { plan: "gold" } });
  expect((await server.ok("GET", call.path)).status).toBe("pending");

  const first = await call.asPage("POST", "/messages", { text: "Check" }, { accept: "text/event-stream" });
  expect(replies(readEvents(first.text).at(-1)[1]).slice(0, 2)).toEqual(["Hi Al.", "Checked."]);
  expect(first.headers.get("access-control-allow-origin")).toBe("*");
  expect((await server.ok("GET", call.path)).status).toBe("active");
  const failed = await call.asPage("POST", "/messages", { text: "Again" });
  expect(failed.body.status).toBe("error");

  expect((await call.asPage("POST", "/end", { summary: "Owed a refund." })).status).toBe(403);
  expect((await call.asPage("POST", "/end", { transcript: [] })).status).toBe(403);
  const ended = await call.asPage("POST", "/end");
  expect(ended.body).toMatchObject({
    status: "ended",
    close_reason: "caller_hangup",
    userdata: { plan: "gold" },
    runs: [],
  });
  for (const { text } of [first, failed, ended, await call.asPage("GET", "/userdata")]) {
    expect(text).not.toContain("hidden");
    expect(text).not.toContain(tool.name);
  }
  expect((await call.patch({ set: { nickname: "B" } })).status).toBe(409);
});

test("the page cannot write what the server set, or what a tool of any reachable agent uses", async () => {
  const reading = async (key) => (await workspace.tool([say(`{{userdata.${key} ?? ""}}`)])).ref;
  const last = await workspace.agent({ model: idleModel, on_exit: await reading("two_handoffs_away") });
  const jump = await workspace.tool([{ kind: "handoff", config: { target_agent_id: last } }]);
  const target = await workspace.agent({ model: idleModel, tools: [jump.ref] });
  const member = await workspace.agent({ model: idleModel, tools: [await reading("of_the_team")] });
  const call = await mint(
    {
      tools: [await reading("read"), (await workspace.tool([set("written", 1)])).ref],
      handoffs: [{ name: "next", agent_id: target }],
    },
    { userdata: { seeded: 1 }, agent_team: [{ name: "member", agent_id: member }] },
  );
  await call.patch({ set: { taken_over: "page" } });
  await server.ok("PATCH", `${call.path}/userdata`, { set: { taken_over: "api" }, unset: ["removed"] });

  for (const key of [
    "seeded",
    "taken_over",
    "removed",
    "read",
    "written",
    "two_handoffs_away",
    "of_the_team",
  ]) {
    for (const patch of [{ set: { free: 1, [key]: "x" } }, { unset: [key] }]) {
      const { status, body } = await call.patch(patch);
      expect({ status, message: body.message }, key).toEqual({
        status: 403,
        message: expect.stringContaining("writable_keys"),
      });
    }
  }
  expect((await call.asPage("GET", "/userdata")).body.userdata).toEqual({ seeded: 1, taken_over: "api" });
  expect((await call.patch({ set: { _patchbay_x: 1 } })).status).toBe(400);
  expect((await call.patch({ unset: Array.from({ length: 1001 }, (_, index) => `k${index}`) })).status).toBe(
    400,
  );
});

test("a script that takes the whole bag closes every key that is not listed", async () => {
  const tool = await workspace.tool([
    code("export default (input) => ({ keys: Object.keys(input.userdata) });"),
  ]);
  const call = await mint({ tools: [tool.ref] }, { writable_keys: ["listed"] });
  expect((await call.patch({ set: { any: 1 } })).status).toBe(403);
  expect((await call.patch({ set: { listed: 1 } })).status).toBe(200);
});

test.each(["merge", "replace"])(
  "under %s, only writable keys go from the page to the record",
  async (contact_write) => {
    const contact_key = unique("person");
    const config = { conversation: { context: "summary", contact_write } };
    const first = await mint(config, {
      contact_key,
      userdata: { language: "en" },
      writable_keys: ["language", "theme"],
    });
    expect((await first.patch({ set: { language: "fr", theme: "dark", is_admin: true } })).status).toBe(200);
    await first.asPage("POST", "/end");
    expect(await workspace.record(contact_key)).toEqual({ language: "fr", theme: "dark" });

    const second = await mint(config, { contact_key });
    expect((await second.patch({ unset: ["theme"] })).status).toBe(403);
  },
);

test("a page's messages are limited by the minute", async () => {
  const model = await scriptedModel([], { rest: "Yes." });
  const call = await mint({ model: model.config });
  for (let count = 0; count < 60; count++) await call.asPage("POST", "/messages", { text: "Hi" });
  expect((await call.asPage("POST", "/messages", { text: "Hi" })).status).toBe(429);
  expect(model.requests).toHaveLength(60);
});

test("by default a page reads the keys that were seeded and that it wrote, and not the record or a hook's lookup", async () => {
  const contact_key = unique("person");
  await server.ok("PATCH", `/v1/contacts/${contact_key}`, { set: { fraud_note: "hidden-1" } });
  const lookup = await workspace.tool([set("balance", "hidden-2"), set("cart", 3), set("coupon", "applied")]);
  const model = await scriptedModel(["Hello."], { rest: "A summary." });
  const call = await mint(
    { model: model.config, on_enter: lookup.ref, conversation: { context: "summary" } },
    { contact_key, userdata: { cart: 2 }, writable_keys: ["coupon"] },
  );
  expect((await call.patch({ set: { coupon: "SAVE", theme: "dark" } })).body.userdata).toEqual({
    cart: 2,
    coupon: "SAVE",
    theme: "dark",
  });
  await call.asPage("POST", "/messages", { text: "Hi" });
  for (const answer of [await call.asPage("GET", "/userdata"), await call.asPage("POST", "/end")]) {
    expect(answer.body.userdata).toEqual({ cart: 3, coupon: "applied", theme: "dark" });
    expect(answer.text).not.toContain("hidden-");
  }
});

test("a page that writes a key before a handoff loads it neither shadows nor reads the record's", async () => {
  const contact_key = unique("person");
  await server.ok("PATCH", `/v1/contacts/${contact_key}`, { set: { tier: "basic" } });
  const agent_id = await workspace.agent({ model: idleModel, conversation: { context: "summary" } });
  const call = await mint({ handoffs: [{ name: "go", agent_id }] }, { contact_key });
  await call.patch({ set: { tier: "gold" } });
  expect((await server.ok("POST", `${call.path}/tools/go`)).userdata).toEqual({ tier: "basic" });
  expect((await call.asPage("GET", "/userdata")).body.userdata).toEqual({});
});

test("a call that no page ever reached writes no record", async () => {
  const contact_key = unique("person");
  const call = await mint({}, { contact_key, userdata: { cart: 2 } });
  await server.ok("POST", `${call.path}/end`);
  expect((await server.request("GET", `/v1/contacts/${contact_key}`)).status).toBe(404);
});

test("a page cannot write a key that a prompt reads, unless it is listed", async () => {
  const config = { prompt: "Verified: {{userdata.verified}}" };
  expect((await (await mint(config)).patch({ set: { verified: true } })).status).toBe(403);
  expect(
    (await (await mint(config, { writable_keys: ["verified"] })).patch({ set: { verified: true } })).status,
  ).toBe(200);
});
