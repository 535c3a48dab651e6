import { endIdleCalls } from "@patchbay/calls";
import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, post, publish, say, set } from "@patchbay/testing/operations";
import { suiteServer } from "@patchbay/testing/suite-server";
import { unique } from "@patchbay/testing/test-workspace";
import { describe, expect, test, vi } from "vitest";

const { server, workspace } = await suiteServer();

const remembering = (rest = {}) => ({ conversation: { context: "summary", ...rest } });

async function heldTool(rest = {}) {
  const answer = gate();
  const api = await loopbackApi(() => answer.opened.then(() => ({ ref: "B-1" })));
  return {
    api,
    answer,
    tool: await workspace.tool([post(api.url, {}, { ...publish("ref", "userdata"), ...rest })]),
  };
}

describe("starting a call", () => {
  test("vars have defaults, and a required one must be there", async () => {
    const agent_id = await workspace.agent({
      prompt: "{{vars.a}}{{vars.b}}",
      vars: [
        { name: "a", default: "A" },
        { name: "b", required: true },
      ],
    });
    expect((await server.request("POST", "/v1/calls", { agent_id })).body).toMatchObject({
      code: "BAD_REQUEST",
      issues: [{ path: "vars.b" }],
    });
    expect((await workspace.call(agent_id, { vars: { b: "B" } })).started.prompt).toBe("AB");
  });

  test("a filter by a number whose '+' was not encoded is refused, not answered with no calls", async () => {
    await workspace.call(await workspace.agent({}), { contact_key: "+15555550177" });
    const refusal = await server.request("GET", "/v1/calls?contact_key=+15555550177");
    expect(refusal.status).toBe(400);
    expect(refusal.body.message).toMatch("'%2B'");
    expect((await server.ok("GET", "/v1/calls?contact_key=%2B15555550177")).items).toHaveLength(1);
  });

  test("a call takes the version or the draft that it asks for, and keeps it", async () => {
    const id = await workspace.agent({ prompt: "one" });
    await server.ok("PATCH", `/v1/agents/${id}`, { config: { prompt: "two" } });
    await server.ok("POST", `/v1/agents/${id}/publish`);
    await server.ok("PATCH", `/v1/agents/${id}`, { config: { prompt: "draft" } });
    const calls = await Promise.all(
      [1, undefined, "draft"].map((agent_version) => workspace.call(id, { agent_version })),
    );
    expect(calls.map(({ started }) => started.prompt)).toEqual(["one", "two", "draft"]);
    await server.ok("DELETE", `/v1/agents/${id}`);
    expect((await calls[2].end()).status).toBe("ended");
  });

  test("a failed on_enter is traced, and the call goes on", async () => {
    const down = await loopbackApi((_, response) => void response.writeHead(500).end());
    const call = await workspace.call({
      greeting: "Hi.",
      on_enter: (await workspace.tool([say("One moment."), get(down.url)])).ref,
    });
    expect(call.started).toMatchObject({ greeting: "Hi.", outputs: [{ text: "One moment." }] });
    expect((await call.read()).runs).toMatchObject([{ trigger: "on_enter", ok: false }]);
  });

  test("history holds the newest summaries, or the transcript, oldest first", async () => {
    const [contact_key, agent] = [unique("user"), await workspace.agent()];
    for (const n of [1, 2, 3]) {
      await (
        await workspace.call(agent, { contact_key })
      ).end({ summary: `s${n}`, transcript: [{ role: "user", text: `t${n}`.padEnd(7000) }] });
    }
    const shown = async (config) =>
      (await workspace.call(config, { contact_key })).started.history.map(({ text }) => text.trim());
    expect(await shown(remembering({ summary_limit: 2 }))).toEqual(["s2", "s3"]);
    expect(await shown(remembering({ context: "transcript" }))).toEqual(["t2", "t3"]);
    expect(await shown({})).toEqual([]);
  });
});

describe("ending a call", () => {
  test("the later write wins, not the later end, and the history tells who wrote what", async () => {
    const [contact_key, agent] = [unique("user"), await workspace.agent(remembering())];
    const [first, second] = [
      await workspace.call(agent, { contact_key, userdata: { tier: "basic", city: "Oslo" } }),
      await workspace.call(agent, { contact_key }),
    ];
    await second.patch({ set: { tier: "gold" }, unset: ["city"] });
    await second.end();
    await first.end();
    expect(await server.ok("GET", `/v1/contacts/${contact_key}`)).toMatchObject({
      userdata: { tier: "gold" },
      fields: [{ key: "tier", origin: "api", call_id: second.id }],
    });
    await server.ok("PATCH", `/v1/contacts/${contact_key}`, { unset: ["tier"] });
    expect((await server.ok("GET", `/v1/contacts/${contact_key}/history`)).items).toMatchObject([
      { key: "tier", kind: "unset", old_value: "gold" },
      { key: "tier", kind: "set", new_value: "gold", call_id: second.id },
    ]);
  });

  test.each(["merge", "replace"])("transient keys stay with the call under %s", async (contact_write) => {
    const contact_key = unique("user");
    const call = await workspace.call(remembering({ contact_write, transient_keys: ["verified"] }), {
      contact_key,
      userdata: { verified: true, a: 1 },
    });
    expect(await call.end()).toMatchObject({ userdata: { verified: true, a: 1 } });
    expect(await workspace.record(contact_key)).toEqual({ a: 1 });
  });

  test("replace makes the record the final bag, whatever was written meanwhile", async () => {
    const contact_key = unique("user");
    await server.ok("PATCH", `/v1/contacts/${contact_key}`, { set: { kept: 1 } });
    const call = await workspace.call(remembering({ contact_write: "replace" }), { contact_key });
    await server.ok("PATCH", `/v1/contacts/${contact_key}`, { set: { kept: 2, other: 2 } });
    expect((await call.end()).contact_userdata).toEqual({ kept: 1 });
  });

  test("concurrent ends wait for the run in flight, and run on_exit once", async () => {
    const [{ api, answer, tool }, log] = [await heldTool(), await loopbackApi()];
    const exit = await workspace.tool([post(log.url, { body: "{{userdata.ref}}" }), set("closed", true)]);
    const call = await workspace.call({ tools: [tool.ref], on_exit: exit.ref });
    const running = call.run(tool);
    await api.nextRequest();
    const ends = Promise.all([call.end(), call.end(), call.end()]);
    await vi.waitFor(async () =>
      expect((await server.request("PATCH", `${call.path}/userdata`, {})).status).toBe(409),
    );
    answer.open();
    await running;
    for (const ended of await ends) expect(ended.contact_userdata).toEqual({ ref: "B-1", closed: true });
    expect(log.requests.map(({ text }) => text)).toEqual(["B-1"]);
  });

  test("a run that outlasts the end keeps its trace and merges its writes", async () => {
    const { api, answer, tool } = await heldTool();
    const call = await workspace.call({ tools: [tool.ref] });
    const running = call.run(tool);
    await api.nextRequest();
    expect(await call.end()).toMatchObject({ status: "ended", runs: [{ status: "running" }] });
    answer.open();
    await running;
    expect(await call.read()).toMatchObject({
      userdata: { ref: "B-1" },
      contact_userdata: { ref: "B-1" },
      runs: [{ status: "ok" }],
    });
  });

  test("a full record makes room, and the calls say so", async () => {
    const [contact_key, large] = [unique("user"), "x".repeat(100_000)];
    for (const key of ["oldest", "newer"])
      await server.ok("PATCH", `/v1/contacts/${contact_key}`, { set: { [key]: large } });
    const ended = await (
      await workspace.call(remembering(), { contact_key, userdata: { newest: large } })
    ).end();
    expect(ended.unloaded_keys).toEqual(["oldest"]);
    expect(ended.evicted_keys).toEqual(["oldest"]);
    expect(Object.keys(ended.contact_userdata)).toEqual(["newer", "newest"]);
    expect(
      (await server.request("PATCH", `/v1/contacts/${contact_key}`, { set: { more: large } })).status,
    ).toBe(400);
  });

  test("the job ends a call after 30 idle minutes, and a chat after 24 hours", async () => {
    const agent = await workspace.agent({
      model: { provider: "openai-compatible", name: "m", base_url: (await loopbackApi()).url },
    });
    const idleFor = async (starting, interval) => {
      const call = await starting;
      await server.database.query("UPDATE calls SET active_at = now() - $2::interval WHERE id = $1", [
        call.id,
        interval,
      ]);
      return call;
    };
    const start = { userdata: { a: 1 } };
    const calls = await Promise.all([
      idleFor(workspace.call(agent, start), "29 minutes"),
      idleFor(workspace.call(agent, start), "31 minutes"),
      idleFor(workspace.chat(agent, start), "23 hours"),
      idleFor(workspace.chat(agent, start), "25 hours"),
    ]);
    await endIdleCalls(server.services.calls);
    const [open, ended] = [{ status: "active" }, { close_reason: "idle", contact_userdata: { a: 1 } }];
    expect(await Promise.all(calls.map((call) => call.read()))).toMatchObject([open, ended, open, ended]);
  });
});

test("erasing a contact leaves nothing of them in any table, whatever finishes afterwards", async () => {
  const [contact_key, mark] = [unique("erased_person"), unique("erased_value")];
  const { api, answer, tool } = await heldTool();
  const note = await workspace.tool([set("note", "{{args.note}}")]);
  const agent_id = await workspace.agent({ prompt: "{{userdata.name}}", tools: [tool.ref, note.ref] });
  await server.ok("POST", "/v1/webhooks", { url: api.url, enabled: false });
  const start = { agent_id, contact_key, userdata: { name: mark }, vars: { v: mark } };
  const earlier = await workspace.call(agent_id, start);
  await earlier.run(note, { note: mark });
  await earlier.end({ summary: mark, transcript: [{ role: "user", text: mark }] });
  const startAgain = () =>
    server.request("POST", "/v1/calls", start, { headers: { "idempotency-key": "k" } });
  await startAgain();
  const open = await workspace.call(agent_id, start);
  const running = open.run(tool, { mark });
  await api.nextRequest();

  expect(await server.ok("DELETE", `/v1/contacts/${contact_key}`)).toEqual({
    erased_calls: 3,
    erased_tests: 0,
  });
  answer.open();
  await running;
  expect(await open.end()).toMatchObject({
    status: "ended",
    close_reason: "erased",
    contact_key: null,
    userdata: {},
  });
  expect((await startAgain()).status).toBe(409);
  expect((await server.request("GET", `/v1/contacts/${contact_key}`)).status).toBe(404);
  for (const { name } of await server.database.query(
    "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'",
  )) {
    expect(
      await server.database.query(`SELECT 1 FROM "${name}" AS row WHERE row::text LIKE '%erased\\_%'`),
      name,
    ).toEqual([]);
  }
});

test("lists page through calls and contacts, newest first", async () => {
  const [prefix, agent] = [unique("Paged"), await workspace.agent()];
  const calls = [];
  for (const n of [1, 2, 3])
    calls.unshift((await (await workspace.call(agent, { contact_key: `${prefix}%${n}` })).end()).id);
  await workspace.call(agent);
  const first = await server.ok("GET", `/v1/calls?agent_id=${agent}&status=ended&limit=2`);
  const second = await server.ok(
    "GET",
    `/v1/calls?agent_id=${agent}&status=ended&cursor=${first.next_cursor}`,
  );
  expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(calls);
  expect(second.next_cursor).toBeNull();
  expect((await server.ok("GET", `/v1/contacts?search=${prefix.toUpperCase()}%252`)).items).toMatchObject([
    { contact_key: `${prefix}%2` },
  ]);
});

test("a patch with `expected` can be sent again, but not over another's value", async () => {
  const { id, userdata } = await server.ok("PATCH", "/v1/contacts/resent", {
    set: { tier: "silver", old: 1 },
  });
  const patch = (tier) =>
    server.request("PATCH", "/v1/contacts/resent", {
      set: { tier },
      unset: ["old"],
      expected: { id, userdata },
    });
  expect(await patch("gold")).toMatchObject({ status: 200 });
  expect(await patch("gold")).toMatchObject({ status: 200 });
  expect(await patch("bronze")).toMatchObject({ status: 409 });
});
