import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { startCarrier } from "@patchbay/testing/start-carrier";
import { suiteServer } from "@patchbay/testing/suite-server";
import { unique } from "@patchbay/testing/test-workspace";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFile } from "../own-server.test-helper.ts";
import { patchbay } from "../patchbay-command.test-helper.ts";

const { server, workspace } = await suiteServer();
const model = { provider: "openai-compatible", name: "unused", base_url: "http://127.0.0.1:1/v1" };
const vars = [{ name: "branch", required: true }];
const to = (agent_id) => [{ name: "next", agent_id }];
const jumpTo = (target_agent_id) => [{ kind: "handoff", config: { target_agent_id } }];

const draft = async (config = {}) =>
  (await server.ok("POST", "/v1/agents", { name: unique("agent"), config })).id;
const nameOf = async (id) => (await server.ok("GET", `/v1/agents/${id}`)).name;
const remove = (id) => server.request("DELETE", `/v1/agents/${id}`);
const rollBack = (id, version) => server.request("POST", `/v1/agents/${id}/rollback`, { version });

async function publish(id, config?) {
  if (config) await server.ok("PATCH", `/v1/agents/${id}`, { config });
  return server.request("POST", `/v1/agents/${id}/publish`);
}

async function numberFor(agentId) {
  const carrier = await startCarrier();
  onTestFinished(() => carrier.close());
  return carrier.install(server, agentId);
}

const assign = ({ number, account_id }, agent_id) =>
  server.request("POST", "/v1/numbers", { number, account_id, agent_id });

const OK = { status: 200 };
const refused = (status, words, path = expect.any(String)) => ({
  status,
  body: { issues: [{ code: "cannot_answer", path, message: expect.stringContaining(words) }] },
});

describe("the agent of a number", () => {
  test("is not rolled back to a version that cannot answer, nor deleted", async () => {
    await server.ok("POST", "/v1/secrets", { name: "OLD_KEY", value: "an-old-model-key" });
    const id = await workspace.agent();
    for (const config of [
      { model, vars },
      { model: { ...model, api_key: "{{secrets.OLD_KEY}}" } },
      { model },
      { model, prompt: "Newer" },
    ])
      await publish(id, config);
    await server.ok("DELETE", "/v1/secrets/OLD_KEY");
    const number = await numberFor(id);
    expect(await rollBack(id, 1)).toMatchObject(
      refused(400, `answers ${number.number}, so it needs a model`),
    );
    expect(await rollBack(id, 2)).toMatchObject(refused(400, "'branch'"));
    expect(await rollBack(id, 3)).toMatchObject(refused(400, "'OLD_KEY'"));
    expect(await remove(id)).toMatchObject(refused(409, number.number));
    expect(await server.ok("GET", `/v1/agents/${id}`)).toMatchObject({ published_version: 5 });
    expect(await rollBack(id, 4)).toMatchObject(OK);
    await assign(number, null);
    expect(await remove(id)).toMatchObject(OK);
  });

  test("hands off, over any number of steps, only to agents that need no var", async () => {
    const last = await workspace.agent({ model });
    const middle = await workspace.agent({ model, on_enter: (await workspace.tool(jumpTo(last))).ref });
    const first = await workspace.agent({ model, handoffs: to(middle) });
    const number = await numberFor(first);
    expect(await publish(last, { model, vars })).toMatchObject(refused(400, number.number, "config.vars"));
    await assign(number, null);
    expect(await publish(last)).toMatchObject(OK);
    expect(await assign(number, first)).toMatchObject(refused(400, await nameOf(last)));
  });
});

test("a batch holds its agent to the vars that it brings, until it is cancelled", async () => {
  const id = await workspace.agent({ model });
  const { number } = await numberFor(await workspace.agent({ model }));
  const tomorrow = new Date(Date.now() + 2 * 86_400_000).toUTCString().slice(0, 3).toLowerCase();
  const start = (agent_id, given) =>
    server.request("POST", "/v1/calls/batches", {
      name: "Recall",
      agent_id,
      from: number,
      vars: given,
      recipients: [{ to: "+14155550123" }],
      calling_hours: { timezone: "UTC", start: "09:00", end: "10:00", days: [tomorrow] },
    });
  const batch = (await start(id, { branch: "North" })).body;
  expect(await publish(id, { model, vars })).toMatchObject(OK);
  expect(await publish(id, { model, vars: [{ name: "city", required: true }] })).toMatchObject(
    refused(400, "'Recall'"),
  );
  expect(await start(await workspace.agent({ model, handoffs: to(id) }), {})).toMatchObject(
    refused(400, "'branch'"),
  );

  const lone = await workspace.agent({ model });
  const other = (await start(lone, {})).body;
  await server.ok("POST", `/v1/calls/batches/${other.id}/pause`);
  expect(await remove(lone)).toMatchObject(refused(409, other.id));
  for (const one of [batch, other]) await server.ok("POST", `/v1/calls/batches/${one.id}/cancel`);
  expect(await remove(lone)).toMatchObject(OK);
});

describe("a handoff", () => {
  test("needs a live target, with a model if its source has one", async () => {
    const target = await draft();
    const source = await draft({ handoffs: to(target) });
    expect(await publish(source)).toMatchObject(
      refused(400, "published first", "config.handoffs.0.agent_id"),
    );
    await publish(target);
    expect(await publish(source)).toMatchObject(OK);
    expect(await publish(source, { model, handoffs: to(target) })).toMatchObject(
      refused(400, "needs a model"),
    );
    await publish(target, { model });
    expect(await publish(source)).toMatchObject(OK);
    expect(await rollBack(target, 1)).toMatchObject(refused(400, await nameOf(source)));
    expect(await remove(target)).toMatchObject(refused(409, await nameOf(source)));

    await publish(source, {});
    expect(await remove(target)).toMatchObject(OK);
    expect(await rollBack(source, 1)).toMatchObject(refused(400, "must exist"));
  });

  test("in a tool counts by the version that is pinned", async () => {
    const [talking, mute] = [await workspace.agent({ model }), await workspace.agent()];
    const tool = await workspace.tool(jumpTo(talking));
    const source = await workspace.agent({ model, tools: [tool.ref] });
    await server.ok("PATCH", `/v1/tools/${tool.id}`, { operations: jumpTo(mute) });
    await server.ok("POST", `/v1/tools/${tool.id}/publish`);
    expect(await remove(talking)).toMatchObject(refused(409, tool.name));
    expect(await server.request("POST", `/v1/agents/${source}/pins`, tool.ref)).toMatchObject(
      refused(400, "needs a model", "config.tools.0"),
    );
    expect(await remove(mute)).toMatchObject(OK);
    expect(await publish(source)).toMatchObject(refused(400, "must exist"));
  });

  test("and the deletion of its target, at once, do not both succeed", async () => {
    for (let round = 0; round < 10; round++) {
      const target = await workspace.agent();
      const source = await draft({ handoffs: to(target) });
      const answers = await Promise.all([publish(source), remove(target)]);
      expect(answers.filter(({ status }) => status === 200)).toHaveLength(1);
    }
  });
});

test("two agents that hand off to each other are published, given models and deleted", async () => {
  const [a, b] = [await draft(), await draft()];
  const number = await numberFor(await workspace.agent({ model }));
  for (const config of [{}, { model }]) {
    await server.ok("PATCH", `/v1/agents/${b}`, { config: { ...config, handoffs: to(a) } });
    expect(await publish(a, { ...config, handoffs: to(b) })).toMatchObject({
      body: { warnings: [{ path: "config.handoffs.0.agent_id" }] },
    });
    expect((await assign(number, a)).status).toBe(400);
    expect(await publish(b)).toMatchObject({ body: { warnings: [] } });
  }
  expect(await remove(b)).toMatchObject(refused(409, await nameOf(a)));
  expect({
    publishA: await publish(a, { model }),
    removeB: await remove(b),
    removeA: await remove(a),
  }).toMatchObject({ publishA: OK, removeB: OK, removeA: OK });
});

test("a push finds the order, and stops at what no order allows", async () => {
  const cwd = dirname(scratchFile());
  const write = (name, body) => writeFileSync(join(cwd, `${name}.json`), JSON.stringify({ name, ...body }));
  const agent = (name, target, rest = {}) =>
    write(name, { config: { model, handoffs: target ? [{ name: "next", agent: target }] : [], ...rest } });
  const push = () =>
    patchbay(["push", "."], { cwd, env: { PATCHBAY_URL: server.url, PATCHBAY_API_KEY: server.key } });
  agent("A", undefined);
  expect(await push()).toMatchObject({ status: 0 });
  const { number } = await numberFor((await server.ok("GET", "/v1/agents?name=A")).items[0].id);

  // From the number's agent through new ones, by way of a cycle of agents and one through a tool.
  agent("A", "B");
  agent("B", "C");
  agent("C", "B", { tools: ["jump"] });
  agent("D", "C");
  write("jump", { operations: [{ kind: "handoff", config: { target_agent: "D" } }] });
  expect(await push()).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("published agent A, version 2"),
  });
  expect((await push()).stdout).toContain("up to date");

  agent("D", "C", { vars });
  expect(await push()).toMatchObject({ status: 1, stderr: expect.stringContaining(number) });
}, 60_000);
