import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { code, get, post, publish, say, set } from "@patchbay/testing/operations";
import { suiteServer } from "@patchbay/testing/suite-server";
import { unique } from "@patchbay/testing/test-workspace";
import { describe, expect, test, vi } from "vitest";

const { server, workspace } = await suiteServer();

const remembering = { context: "summary" };
const person = async (userdata) => {
  const contact_key = unique("person");
  await server.ok("PATCH", `/v1/contacts/${contact_key}`, { set: userdata });
  return contact_key;
};
const handoffTo = async (config) =>
  workspace.tool([{ kind: "handoff", config: { target_agent_id: await workspace.agent(config) } }]);

describe("runs that change the same key", () => {
  const append = (...before) =>
    workspace.tool([
      code(
        "export default ({ args, userdata }) => ({ list: [...(userdata.list ?? []), args.item] })",
        publish("list", "userdata"),
      ),
      ...before,
    ]);

  test("take turns", async () => {
    const add = await append();
    const call = await workspace.call({ tools: [add.ref] });
    const items = Array.from({ length: 12 }, (_, item) => item);
    await Promise.all(items.map((item) => call.run(add, { item })));
    expect((await call.read()).userdata.list.toSorted((a, b) => a - b)).toEqual(items);
  });

  test("are still joined by an equal one while they wait", async () => {
    const answer = gate();
    const api = await loopbackApi(() => answer.opened.then(() => ({})));
    const count = await workspace.tool([
      get(`${api.url}/{{userdata.last ?? "none"}}`),
      set("last", "{{args.item}}"),
    ]);
    const slow = await workspace.tool([set("last", "{{userdata.last ?? 0}}x"), get(api.url)]);
    const call = await workspace.call({ tools: [count.ref, slow.ref] });
    const runs = [call.run(slow)];
    await api.nextRequest();
    for (const last of ["before", "after"]) {
      await call.patch({ set: { last } });
      runs.push(call.run(count, { item: "b" }));
      await vi.waitFor(async () => expect((await call.read()).runs).toHaveLength(runs.length));
    }
    answer.open();
    const [, waited, joined] = await Promise.all(runs);
    expect(joined.repeat_of).toBe(waited.id);
  });

  test("include two that each test the key that the other writes", async () => {
    const bank = await loopbackApi();
    const unless = (other, own) =>
      workspace.tool([
        {
          kind: "if",
          config: { left: `{{userdata.${other}}}`, op: "exists" },
          else: [post(bank.url), set(own, true)],
        },
      ]);
    const tools = [await unless("credited", "refunded"), await unless("refunded", "credited")];
    const call = await workspace.call({ tools: tools.map(({ ref }) => ref) });
    await Promise.all(tools.map((tool) => call.run(tool)));
    expect(bank.requests).toHaveLength(1);
  });

  test("do not hold up a hook of the handoff that they make", async () => {
    const [hook, target] = [await append(), await workspace.agent()];
    const leave = await append({ kind: "handoff", config: { target_agent_id: target } });
    const call = await workspace.call({ tools: [leave.ref], on_exit: hook.ref });
    expect((await call.run(leave, { item: "a" })).userdata.list).toEqual(["a", null]);
  });
});

describe("a default", () => {
  const lookup = async (...answers) => {
    const crm = await loopbackApi(() => answers.shift());
    return workspace.tool([get(crm.url, {}, publish("name", "userdata", { default: "unknown" }))]);
  };

  test.each(["merge", "replace"])(
    "serves the call, and leaves the record's value under %s",
    async (contact_write) => {
      const [tool, contact_key] = [await lookup({}), await person({ name: "Mei" })];
      const call = await workspace.call(
        { on_enter: tool.ref, conversation: { ...remembering, contact_write } },
        { contact_key },
      );
      expect(await call.end()).toMatchObject({
        userdata: { name: "unknown" },
        contact_userdata: { name: "Mei" },
      });
    },
  );

  test("is what a null before the end of the path is, while a null at its end is a value", async () => {
    const crm = await loopbackApi({ customer: null, plan: null });
    const publish_fields = ["customer.name", "plan"].map((path) => ({ path, store: "userdata" }));
    const tool = await workspace.tool([get(crm.url, {}, { publish_fields })]);
    const call = await workspace.call(
      { on_enter: tool.ref },
      { contact_key: await person({ name: "Mei", plan: "gold" }) },
    );
    expect((await call.end()).contact_userdata).toEqual({ name: "Mei", plan: null });
  });

  test("does not make the record miss what the call found before", async () => {
    const tool = await lookup({ name: "Mei" }, {}, {});
    const call = await workspace.call({ tools: [tool.ref] }, { contact_key: await person({ name: "May" }) });
    for (let runs = 0; runs < 3; runs++) await call.run(tool);
    expect((await call.end()).contact_userdata).toEqual({ name: "Mei" });
  });

  test("fills a gap, and gives way to an earlier value that arrives later", async () => {
    const [tool, contact_key] = [await lookup({}), unique("person")];
    const earlier = await workspace.call({}, { contact_key, userdata: { name: "Mei" } });
    expect(
      (await (await workspace.call({ on_enter: tool.ref }, { contact_key })).end()).contact_userdata,
    ).toEqual({ name: "unknown" });
    expect((await earlier.end()).contact_userdata).toEqual({ name: "Mei" });
  });
});

describe("a handoff", () => {
  test("takes back a key that its target keeps transient, unless this call set it", async () => {
    const route = await handoffTo({ conversation: { transient_keys: ["verified", "pin_tries"] } });
    const contact_key = await person({ verified: true, name: "Mei" });
    const call = await workspace.call(
      { tools: [route.ref], conversation: remembering },
      { contact_key, userdata: { pin_tries: 1 } },
    );
    expect((await call.run(route)).userdata).toEqual({ name: "Mei", pin_tries: 1 });
    expect((await call.end()).contact_userdata).toEqual({ verified: true, name: "Mei" });
  });

  test("still reaches a member of the call's team that has been deleted since", async () => {
    const agent_id = await workspace.agent({ prompt: "Billing" });
    const route = await workspace.tool([{ kind: "handoff", config: { agent_name: "billing" } }]);
    const call = await workspace.call(
      { tools: [route.ref] },
      { agent_team: [{ name: "billing", agent_id }] },
    );
    await server.ok("DELETE", `/v1/agents/${agent_id}`);
    expect((await call.run(route)).outputs).toMatchObject([{ kind: "handoff", prompt: "Billing" }]);
  });

  test("loads the record for a target that asks for it, without the source's transient keys or what the call has changed", async () => {
    const route = await handoffTo({ prompt: "{{userdata.name}}", conversation: remembering });
    const contact_key = await person({ verified: true, name: "Mei", city: "Oslo", old: 1 });
    const call = await workspace.call(
      { tools: [route.ref], conversation: { transient_keys: ["verified"] } },
      { contact_key },
    );
    await call.patch({ set: { city: "Bergen" }, unset: ["old"] });
    expect((await call.run(route)).outputs.at(-1).prompt).toBe("Mei");
    await server.ok("PATCH", `/v1/contacts/${contact_key}`, { set: { name: "Mei Lin" } });
    const ended = await call.end();
    expect(ended.userdata).toEqual({ name: "Mei", city: "Bergen" });
    expect(ended.contact_userdata).toEqual({ verified: true, name: "Mei Lin", city: "Bergen" });
  });
});

test("replace leaves the record's own transient keys, and the origin of what was only loaded", async () => {
  const contact_key = await person({ verified: "by staff", name: "Mei", old: 1 });
  const conversation = { ...remembering, contact_write: "replace", transient_keys: ["verified"] };
  const call = await workspace.call({ conversation }, { contact_key, userdata: { verified: true } });
  await call.patch({ unset: ["old"] });
  const before = await server.ok("PATCH", `/v1/contacts/${contact_key}`, { set: { name: "Mei" } });
  await call.end();
  const after = await server.ok("GET", `/v1/contacts/${contact_key}`);
  expect(after.userdata).toEqual({ verified: "by staff", name: "Mei" });
  expect(after.fields).toEqual(before.fields.filter(({ key }) => key !== "old"));
});

test("on_exit sees the transcript and the summary that the end brings, as arguments and through the API", async () => {
  let seen;
  const crm = await loopbackApi(async () => ((seen = await call.read()), {}));
  const exit = await workspace.tool([
    post(crm.url, { body: { summary: "{{args.summary}}", transcript: "{{args.transcript}}" } }),
  ]);
  const contact_key = unique("person");
  const call = await workspace.call({ on_exit: exit.ref }, { contact_key });
  const report = { summary: "Booked.", transcript: [{ role: "user", text: "Book it" }] };
  await call.end(report);
  expect(crm.requests[0].json()).toEqual(report);
  expect(seen).toMatchObject({ summary: "Booked.", items: report.transcript });
  expect(
    (await workspace.call({ conversation: remembering }, { contact_key })).started.history,
  ).toMatchObject([{ text: "Booked." }]);
});

describe("what is stored and answered stays bounded", () => {
  test("a run keeps what it wrote, and a call its newest runs with a cursor to the rest", async () => {
    const tool = await workspace.tool([set("n", "{{args.n}}")]);
    const call = await workspace.call({ tools: [tool.ref] }, { userdata: { notes: "x".repeat(100_000) } });
    for (let n = 0; n < 53; n++) expect((await call.run(tool, { n })).userdata.notes).toHaveLength(100_000);
    const { runs, runs_cursor } = await call.end();
    expect(runs.map(({ userdata }) => userdata)).toEqual(
      Array.from({ length: 50 }, (_, index) => ({ n: index + 3 })),
    );
    expect(await server.ok("GET", `${call.path}/runs?cursor=${runs_cursor}`)).toMatchObject({
      items: [2, 1, 0].map((n) => ({ userdata: { n } })),
      next_cursor: null,
    });
    const [{ longest }] = await server.database.query(
      "SELECT max(length(trace)) AS longest FROM runs WHERE call_id = $1",
      [call.id],
    );
    expect(longest).toBeLessThan(2000);
  });

  test("removed keys count toward the limit", async () => {
    const call = await workspace.call({});
    const unset = (from) =>
      server.request("PATCH", `${call.path}/userdata`, {
        unset: Array.from({ length: 150 }, (_, index) => `${from + index}`.padEnd(1000, "k")),
      });
    expect((await unset(0)).status).toBe(200);
    expect((await unset(0)).status).toBe(200);
    expect((await unset(150)).body.message).toContain("256 KiB");
  });
});

test("erasure reaches the test runs that were made with the person's key, and only those", async () => {
  const [tool, contact_key] = [await workspace.tool([say("Hello")]), unique("person")];
  const testRun = async (key) =>
    (await server.ok("POST", `/v1/tools/${tool.id}/run`, { system_vars: { contact_key: key } })).id;
  const [theirs, other] = [await testRun(contact_key), await testRun("somebody else")];
  await server.ok("DELETE", `/v1/contacts/${contact_key}`);
  expect((await server.request("GET", `/v1/runs/${theirs}`)).status).toBe(404);
  expect((await server.request("GET", `/v1/runs/${other}`)).status).toBe(200);
});

test("erasure reaches a test run that is under way, and its stored answer", async () => {
  const answer = gate();
  const api = await loopbackApi(() => answer.opened.then(() => ({})));
  const [tool, contact_key] = [await workspace.tool([get(api.url)]), unique("person")];
  const testRun = () =>
    server.request(
      "POST",
      `/v1/tools/${tool.id}/run`,
      { system_vars: { contact_key } },
      { headers: { "idempotency-key": "k" } },
    );
  const running = testRun();
  await api.nextRequest();
  await server.ok("DELETE", `/v1/contacts/${contact_key}`);
  answer.open();
  expect((await server.request("GET", `/v1/runs/${(await running).body.id}`)).status).toBe(404);
  expect((await testRun()).body.message).toContain("erased with its contact");
});
