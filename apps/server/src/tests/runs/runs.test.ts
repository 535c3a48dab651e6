import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, post, publish, said, say, set } from "@patchbay/testing/operations";
import { suiteServer } from "@patchbay/testing/suite-server";
import { readEvents, unique } from "@patchbay/testing/test-workspace";
import { describe, expect, test, vi } from "vitest";

const { server, workspace } = await suiteServer();

const callWith = (tools, start?) => workspace.call({ tools: tools.map(({ ref }) => ref) }, start);
const booking = () => loopbackApi(() => ({ ref: unique("B") }));
const inTurn = (...statuses) =>
  loopbackApi((_, response) => void response.writeHead(statuses.shift() ?? 200).end());

test("a test run takes the draft, is stored, and touches no call", async () => {
  const { id } = await workspace.tool([say("live")]);
  await server.ok("PATCH", `/v1/tools/${id}`, {
    operations: [set("a", "{{system_vars.now}}"), say("draft")],
  });
  const trace = await server.ok("POST", `/v1/tools/${id}/run`, { timezone: "Asia/Tokyo" });
  expect(said(trace)).toEqual(["draft"]);
  expect(trace.userdata.a).toMatch(/\+09:00$/);
  expect(await server.ok("GET", `/v1/runs/${trace.id}`)).toMatchObject({
    ...trace,
    call_id: null,
    trigger: "test",
  });
  expect((await server.ok("GET", `/v1/tools/${id}/runs?status=ok`)).items).toMatchObject([{ id: trace.id }]);
});

describe("never twice", () => {
  test("many requests with one tool_call_id make one run", async () => {
    const api = await booking();
    const book = await workspace.tool([post(api.url)]);
    const call = await callWith([book]);
    const runs = await Promise.all(
      Array.from({ length: 20 }, () => call.run(book, { n: 1 }, { tool_call_id: "tc" })),
    );
    expect(api.requests).toHaveLength(1);
    expect(new Set(runs.map(({ id }) => id)).size).toBe(1);
    expect((await call.read()).runs).toHaveLength(1);
    await call.end();
    expect(await call.run(book, { n: 1 }, { tool_call_id: "tc" })).toEqual(runs[0]);
  });

  test("an Idempotency-Key stands in for the id, and binds the body", async () => {
    const api = await booking();
    const book = await workspace.tool([post(api.url)]);
    const call = await callWith([book]);
    const send = (n) =>
      server.request(
        "POST",
        `${call.path}/tools/${book.name}`,
        { arguments: { n } },
        { headers: { "idempotency-key": "k" } },
      );
    const [first, again, other] = [await send(1), await send(1), await send(2)];
    expect(again.body).toEqual(first.body);
    expect(other.status).toBe(409);
    expect(api.requests).toHaveLength(1);
  });

  test("equal arguments join a run that is still going, but not one that is over", async () => {
    const answer = gate();
    const api = await loopbackApi(() => answer.opened.then(() => ({})));
    const book = await workspace.tool([post(api.url)]);
    const call = await callWith([book]);
    const first = call.run(book, { a: 1, b: 2 });
    await api.nextRequest();
    const second = call.run(book, { b: 2, a: 1 });
    await vi.waitFor(async () =>
      expect((await call.read()).runs).toMatchObject([{ status: "running" }, { status: "running" }]),
    );
    answer.open();
    await Promise.all([first, second]);
    expect(api.requests).toHaveLength(1);
    expect((await call.read()).runs[1].repeat_of).toEqual((await first).id);
    await call.run(book, { a: 1, b: 2 });
    expect(api.requests.length).toBe(2);
  });

  test("a once tool repeats only for other arguments or other userdata that it reads", async () => {
    const api = await booking();
    const body = ["{{args.slot}}", "{{userdata.patient}}", "{{userdata.ref}}"];
    const book = await workspace.tool([post(api.url, { body }, publish("ref", "userdata"))], { once: true });
    const call = await callWith([book], { userdata: { patient: 1 } });
    const first = await call.run(book, { slot: 1 });
    await call.patch({ set: { unrelated: true } });
    const repeat = await call.run(book, { slot: 1 });
    expect(JSON.parse(repeat.llm_response).responses).toEqual(JSON.parse(first.llm_response).responses);
    expect(api.requests).toHaveLength(1);
    await call.run(book, { slot: 2 });
    await call.patch({ set: { patient: 2 } });
    await call.run(book, { slot: 1 });
    await (await callWith([book], { userdata: { patient: 1 } })).run(book, { slot: 1 });
    expect(api.requests.length).toBe(4);
  });

  test("a once tool's failure counts only if something may have happened", async () => {
    const [book, notify] = [await inTurn(503), await inTurn(503)];
    const tool = await workspace.tool([post(book.url), post(notify.url)], { once: true });
    const call = await callWith([tool]);
    const runs = [await call.run(tool), await call.run(tool), await call.run(tool)];
    expect(book.requests).toHaveLength(2);
    expect(notify.requests).toHaveLength(1);
    expect(runs[2].ok).toBe(false);
    expect(runs[2].llm_response).toMatch(runs[1].llm_response);
  });
});

describe("the bag", () => {
  test("concurrent runs and patches all keep their keys", async () => {
    const tools = await Promise.all(["a", "b", "c"].map((key) => workspace.tool([set(key, "{{args.n}}")])));
    const call = await callWith(tools);
    await Promise.all([...tools.map((tool, n) => call.run(tool, { n })), call.patch({ set: { d: 3 } })]);
    expect((await call.end()).contact_userdata).toEqual({ a: 0, b: 1, c: 2, d: 3 });
  });

  test("a run sees a patch from its middle, and its earlier write loses to it", async () => {
    const answer = gate();
    const api = await loopbackApi(() => answer.opened.then(() => ({})));
    const tool = await workspace.tool([set("tier", "basic"), get(api.url), say("{{userdata.tier}}")]);
    const call = await callWith([tool]);
    const running = call.run(tool);
    await api.nextRequest();
    await call.patch({ set: { tier: "gold" } });
    answer.open();
    expect(said(await running)).toEqual(["gold"]);
    expect((await call.read()).userdata).toEqual({ tier: "gold" });
  });

  test("any JSON is storable, under any key", async () => {
    const userdata = `{"nul\\u0000":"\\u0000\\ud800","__proto__":{"a":1},"${"k".repeat(5000)}":1,"big":9007199254740993}`;
    const contact_key = unique("user");
    const { id } = await server.ok(
      "POST",
      "/v1/calls",
      `{"agent_id":"${await workspace.agent()}","contact_key":"${contact_key}","userdata":${userdata}}`,
    );
    const ended = await server.ok("POST", `/v1/calls/${id}/end`);
    const expected = Object.entries(JSON.parse(userdata.replace("9007199254740993", '"9007199254740993"')));
    expect(Object.entries(ended.userdata)).toEqual(expected);
    expect(Object.entries(await workspace.record(contact_key))).toEqual(expected);
  });

  test("past 256 KiB a seed or a patch is refused whole", async () => {
    const filling = (bytes) => ({ a: "x".repeat(bytes - '{"a":""}'.length) });
    const agent_id = await workspace.agent();
    expect(
      (await server.request("POST", "/v1/calls", { agent_id, userdata: filling(262_145) })).text,
    ).toContain("256 KiB");
    const call = await workspace.call(agent_id, { userdata: filling(262_144) });
    expect((await server.request("PATCH", `${call.path}/userdata`, { set: { b: 1 } })).status).toBe(400);
    expect(await call.patch({ set: { b: 1 }, unset: ["a"] })).toEqual({ userdata: { b: 1 } });
  });
});

describe("caches stay current", () => {
  test("a replaced secret holds from the next run", async () => {
    const [api, name] = [await loopbackApi(), unique("KEY")];
    await server.ok("POST", "/v1/secrets", { name, value: "first-value" });
    const tool = await workspace.tool([get(api.url, { headers: { "X-Key": `{{secrets.${name}}}` } })]);
    const call = await callWith([tool]);
    await call.run(tool);
    await server.ok("POST", "/v1/secrets", { name, value: "second-value" });
    await call.run(tool);
    expect(api.requests.map(({ headers }) => headers["x-key"])).toEqual(["first-value", "second-value"]);
  });

  test("a key that another server revoked gets no run, not even a repeat", async () => {
    const tool = await workspace.tool([say("hi")]);
    const call = await callWith([tool]);
    const { id, key } = await server.ok("POST", "/v1/keys", { name: "temporary", role: "editor" });
    const run = async () =>
      (await server.request("POST", `${call.path}/tools/${tool.name}`, { tool_call_id: "tc" }, { key }))
        .status;
    expect(await run()).toBe(200);
    await server.database.query("UPDATE api_keys SET revoked_at = now() WHERE id = $1", [id]);
    expect(await run()).toBe(401);
  });

  test("another workspace finds no call, run or contact", async () => {
    const tool = await workspace.tool([say("hi")]);
    const call = await callWith([tool]);
    const run = await call.run(tool);
    await server.ok("PATCH", `/v1/contacts/${call.started.contact_key}`, { set: { a: 1 } });
    const key = await server.createWorkspace();
    for (const [method, path] of [
      ["GET", call.path],
      ["GET", `${call.path}/userdata`],
      ["POST", `${call.path}/tools/${tool.name}`],
      ["POST", `${call.path}/end`],
      ["GET", `/v1/runs/${run.id}`],
      ["GET", `/v1/contacts/${call.started.contact_key}`],
      ["DELETE", `/v1/contacts/${call.started.contact_key}`],
    ]) {
      expect((await server.request(method, path, undefined, { key })).status, path).toBe(404);
    }
  });
});

describe("outputs on an external call", () => {
  const stream = async (call, tool, body = {}) =>
    readEvents(
      (
        await server.request("POST", `${call.path}/tools/${tool.name}`, body, {
          headers: { accept: "text/event-stream" },
        })
      ).text,
    );

  test("end_call ends the call, and a repeat streams the same events", async () => {
    const bye = await workspace.tool([say("Bye."), { kind: "end_call" }]);
    const call = await callWith([bye]);
    const events = await stream(call, bye, { tool_call_id: "tc" });
    expect(events.map(([name, { kind }]) => kind ?? name)).toEqual(["say", "end_call", "result"]);
    expect(await call.read()).toMatchObject({ status: "ended", close_reason: "end_call" });
    expect(await stream(call, bye, { tool_call_id: "tc" })).toEqual(events);
  });

  test("frontend_rpc fails, and an unknown tool is a 404 with a suggestion", async () => {
    const tool = await workspace.tool([{ kind: "frontend_rpc", config: { method: "m" } }]);
    const call = await callWith([tool]);
    expect(await call.run(tool)).toMatchObject({
      ok: false,
      error: expect.stringContaining("web call"),
      outputs: [],
    });
    expect(await server.request("POST", `${call.path}/tools/${tool.name}x`)).toMatchObject({
      status: 404,
      text: expect.stringContaining("Did you mean"),
    });
  });

  test("a handoff runs both hooks, switches the tools, and carries the new prompt", async () => {
    const [exit, enter, pay] = await Promise.all([
      workspace.tool([set("left", 1)]),
      workspace.tool([set("due", 7)]),
      workspace.tool([say("Paid.")]),
    ]);
    const billing = await workspace.agent({
      prompt: "{{userdata.left}}/{{userdata.due}}",
      greeting: "Billing.",
      on_enter: enter.ref,
      tools: [pay.ref],
    });
    const call = await workspace.call({
      on_exit: exit.ref,
      handoffs: [{ name: "to_billing", agent_id: billing }],
    });
    expect(call.started.tools).toEqual([
      { name: "to_billing", description: "", parameters: { type: "object", properties: {} } },
    ]);
    const run = await call.run({ name: "to_billing" }, {}, { tool_call_id: "tc" });
    expect(run).toMatchObject({
      userdata: { left: 1, due: 7 },
      outputs: [{ kind: "handoff", prompt: "1/7", greeting: "Billing.", tools: [{ name: pay.name }] }],
    });
    expect(said(await call.run(pay))).toEqual(["Paid."]);
    expect(await call.run({ name: "to_billing" }, {}, { tool_call_id: "tc" })).toEqual(run);
  });

  test("agents that keep handing over stop after 25", async () => {
    const again = await workspace.tool([{ kind: "handoff", config: { agent_name: "self" } }]);
    const agent_id = await workspace.agent({ on_enter: again.ref });
    const { items, runs } = await (
      await workspace.call(agent_id, { agent_team: [{ name: "self", agent_id }] })
    ).read();
    expect(items).toHaveLength(25);
    expect(runs.at(-1).error).toBe("a call allows at most 25 handoffs");
  });
});
