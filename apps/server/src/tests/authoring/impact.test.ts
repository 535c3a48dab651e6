import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { say } from "@patchbay/testing/operations";
import { startCarrier } from "@patchbay/testing/start-carrier";
import { suiteServer } from "@patchbay/testing/suite-server";
import { unique } from "@patchbay/testing/test-workspace";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFile } from "../own-server.test-helper.ts";
import { patchbay } from "../patchbay-command.test-helper.ts";

const { server, workspace } = await suiteServer();
const model = { provider: "openai-compatible", name: "unused", base_url: "http://127.0.0.1:1/v1" };
const to = (agent_id) => [{ name: "next", agent_id }];
const token = (name) => `{{secrets.${name}}}`;
const send = (name, url = "https://crm.example/a") => ({
  kind: "http",
  config: { method: "GET", url, headers: { "X-Key": token(name) } },
});

const preview = (...changes) => server.ok("POST", "/v1/impact", { changes });
const effectsOf = async (...changes) =>
  Object.fromEntries(
    (await preview(...changes)).dependents.map(({ type, id, effect }) => [`${type} ${id}`, effect]),
  );
const problemsOf = async (id) =>
  (await server.ok("GET", "/v1/impact/problems")).problems
    .filter((problem) => problem.id === id)
    .map(({ message }) => message);
const rollBack = (kind, id, version) => server.request("POST", `/v1/${kind}/${id}/rollback`, { version });

async function secret(allowed_hosts = []) {
  return (
    await server.ok("POST", "/v1/secrets", { name: unique("KEY"), value: "a-long-value", allowed_hosts })
  ).name;
}

async function republish(kind, id, patch) {
  await server.ok("PATCH", `/v1/${kind}/${id}`, patch);
  return server.ok("POST", `/v1/${kind}/${id}/publish`);
}

/** A number that the agent answers, and a batch of it that waits for another day. */
async function putOnPhone(agent_id) {
  const carrier = await startCarrier();
  const number = await carrier.install(server, agent_id);
  const later = new Date(Date.now() + 2 * 86_400_000).toUTCString().slice(0, 3).toLowerCase();
  const batch = await server.ok("POST", "/v1/calls/batches", {
    name: "Recall",
    agent_id,
    from: number.number,
    recipients: [{ to: "+14155550123" }],
    calling_hours: { timezone: "UTC", start: "09:00", end: "10:00", days: [later] },
  });
  onTestFinished(async () => {
    await server.ok("POST", `/v1/calls/batches/${batch.id}/cancel`);
    await carrier.close();
  });
  return { number, batch, tokenName: `TWILIO_${carrier.accountSid}` };
}

describe("a secret", () => {
  test("is followed from a tool to its agent, and on to the handoff, number and batch that lead there", async () => {
    const name = await secret();
    const tool = await workspace.tool([send(name)]);
    const agent = await workspace.agent({ model, tools: [tool.ref] });
    const front = await workspace.agent({ model, handoffs: to(agent) });
    const { number, batch } = await putOnPhone(front);
    const expected = {
      [`tool ${tool.id}`]: "fails",
      [`agent ${agent}`]: "fails",
      [`handoff ${front}`]: "changes",
      [`number ${number.id}`]: "changes",
      [`batch ${batch.id}`]: "changes",
    };
    expect(await effectsOf({ action: "secrets.delete", name })).toEqual(expected);
    expect(await effectsOf({ action: "secrets.update", name, allowed_hosts: ["other.example"] })).toEqual(
      expected,
    );
    expect(await effectsOf({ action: "secrets.update", name, allowed_hosts: ["*.example"] })).toEqual({});
    expect(await problemsOf(agent)).toEqual([]);

    await server.ok("PATCH", `/v1/secrets/${name}`, { allowed_hosts: ["other.example"] });
    const why = `The secret '${name}' may not be sent to crm.example, which is not among its allowed hosts.`;
    expect(await problemsOf(tool.id)).toEqual([why]);
    expect(await problemsOf(agent)).toEqual([`Its tool '${tool.name}' fails. ${why}`]);
    expect((await server.ok("POST", `/v1/tools/${tool.id}/run`)).error_type).toBe("tool_auth");
    expect((await server.ok("POST", `/v1/tools/${tool.id}/validate`)).warnings).toEqual([
      { path: "operations.0.config.url", code: "host_not_allowed", message: why },
    ]);
  });

  test.each([
    [
      "through tooldata",
      "fails",
      (name) => [
        { kind: "set_variable", config: { store: "tooldata", key: "key", value: token(name) } },
        { kind: "http", config: { method: "GET", url: "https://CRM.example:8443?key={{tooldata.key}}" } },
      ],
    ],
    [
      "to an allowed token URL",
      undefined,
      (name) => [
        {
          kind: "http",
          config: {
            method: "GET",
            url: "https://crm.example",
            auth: {
              type: "oauth2",
              token_url: "https://login.example/token",
              client_id: "id",
              client_secret: token(name),
            },
          },
        },
      ],
    ],
    ["to a host with a token in it", "may_fail", (name) => [send(name, "https://{{vars.shop}}.example/a")]],
    [
      "by a script",
      "may_fail",
      (name) => [
        { kind: "code", config: { source_ts: `export default (input) => input.secrets.${name}.length` } },
      ],
    ],
  ])("that is restricted, and sent %s: %s", async (_how, effect, operations) => {
    const name = await secret();
    const tool = await workspace.tool(operations(name));
    const effects = await effectsOf({ action: "secrets.update", name, allowed_hosts: ["login.example"] });
    expect(effects[`tool ${tool.id}`]).toBe(effect);
  });

  test("counts in an old pin and in a draft", async () => {
    const name = await secret();
    const tool = await workspace.tool([send(name)]);
    const agent = await workspace.agent({ tools: [tool.ref] });
    await republish("tools", tool.id, { operations: [say("Hi")] });
    const draft = await server.ok("POST", "/v1/tools", { name: unique("tool"), operations: [send(name)] });
    expect(await effectsOf({ action: "secrets.delete", name })).toEqual({
      [`agent ${agent}`]: "fails",
      [`tool ${draft.id}`]: "stays",
    });
  });

  test("of a model is held to the provider's own host", async () => {
    const name = await secret(["api.openai.com"]);
    const agent = await workspace.agent({ model: { provider: "openai", name: "m", api_key: token(name) } });
    const front = await workspace.agent({ model, handoffs: to(agent) });
    const change = { action: "secrets.update", name, allowed_hosts: ["crm.example"] };
    expect(await effectsOf(change)).toEqual({ [`agent ${agent}`]: "fails", [`handoff ${front}`]: "fails" });
    expect((await preview(change)).refusal).toBeNull();
    await server.ok("PATCH", `/v1/secrets/${name}`, { allowed_hosts: ["crm.example"] });
    expect((await server.ok("POST", `/v1/agents/${agent}/validate`)).warnings).toMatchObject([
      { path: "config.model.api_key", code: "host_not_allowed" },
    ]);
  });
});

test("a number, its account and the account's token each name what needs them", async () => {
  const agent = await workspace.agent({ model });
  const { number, batch, tokenName } = await putOnPhone(agent);
  const ofNumber = { [`batch ${batch.id}`]: "fails", [`agent ${agent}`]: "changes" };
  expect(await effectsOf({ action: "numbers.delete", id: number.id })).toEqual(ofNumber);
  expect(await effectsOf({ action: "phoneAccounts.delete", id: number.account_id })).toEqual({
    ...ofNumber,
    [`number ${number.id}`]: "fails",
  });
  expect(await effectsOf({ action: "secrets.delete", name: tokenName })).toEqual({
    [`phone_account ${number.account_id}`]: "fails",
    [`number ${number.id}`]: "fails",
    [`batch ${batch.id}`]: "fails",
  });
  await server.ok("DELETE", `/v1/numbers/${number.id}`);
  expect(await problemsOf(batch.id)).toEqual([`It calls from ${number.number}, which is removed.`]);
});

describe("a tool", () => {
  test("leaves its agents as they are, unless they are moved", async () => {
    const tool = await workspace.tool([say("One")]);
    const agent = await workspace.agent({ model, tools: [tool.ref] });
    const { number, batch } = await putOnPhone(agent);
    const publish = { action: "tools.publish", id: tool.id };
    expect(await effectsOf(publish)).toEqual({});
    await server.ok("PATCH", `/v1/tools/${tool.id}`, { operations: [say("Two")] });
    for (const change of [publish, { action: "tools.delete", id: tool.id }])
      expect(await effectsOf(change)).toEqual({ [`agent ${agent}`]: "stays" });
    expect(await effectsOf(publish, { action: "agents.updatePin", id: agent, ...tool.ref })).toEqual({
      [`agent ${agent}`]: "changes",
      [`number ${number.id}`]: "changes",
      [`batch ${batch.id}`]: "changes",
    });
    expect(await server.ok("GET", `/v1/tools/${tool.id}`)).toMatchObject({ published_version: 1 });
  });

  test("is not rolled back to a version whose secret is gone, nor is an agent that pins that", async () => {
    const name = await secret();
    const tool = await workspace.tool([send(name)]);
    const agent = await workspace.agent({ tools: [tool.ref] });
    await republish("tools", tool.id, { operations: [say("Hi")] });
    await server.ok("POST", `/v1/agents/${agent}/publish`);
    await server.ok("DELETE", `/v1/secrets/${name}`);
    for (const [kind, id] of [
      ["tools", tool.id],
      ["agents", agent],
    ]) {
      const refused = await rollBack(kind, id, 1);
      expect(refused).toMatchObject({ status: 400, body: { issues: [{ code: "unknown_secret" }] } });
      expect(await preview({ action: `${kind}.rollback`, id, version: 1 })).toMatchObject({
        refusal: refused.body.message,
        dependents: expect.arrayContaining([expect.objectContaining({ id, effect: "fails" })]),
      });
    }
    await server.ok("POST", "/v1/secrets", { name, value: "a-new-value" });
    expect((await rollBack("tools", tool.id, 1)).status).toBe(200);
  });
});

test("the deletion of an agent names the tools that hand off to it, and tells of a refusal", async () => {
  const target = await workspace.agent();
  const tool = await workspace.tool([{ kind: "handoff", config: { target_agent_id: target } }]);
  const source = await workspace.agent({ handoffs: to(target) });
  const change = { action: "agents.delete", id: target };
  expect(await effectsOf(change)).toEqual({
    [`tool ${tool.id}`]: "fails",
    [`handoff ${source}`]: "fails",
    [`agent ${source}`]: "stays",
  });
  expect((await preview(change)).refusal).toBe(
    (await server.request("DELETE", `/v1/agents/${target}`)).body.message,
  );
  await republish("agents", source, { config: {} });
  expect((await preview(change)).refusal).toBeNull();
  await server.ok("DELETE", `/v1/agents/${target}`);
  expect(await problemsOf(tool.id)).toEqual(["It hands off to an agent, which is deleted."]);
});

test("what another workspace has does not exist", async () => {
  const [name, tool, agent] = [await secret(), await workspace.tool([say("Hi")]), await workspace.agent()];
  const key = await server.createWorkspace();
  for (const change of [
    { action: "secrets.delete", name },
    { action: "tools.publish", id: tool.id },
    { action: "tools.rollback", id: tool.id, version: 1 },
    { action: "agents.rollback", id: agent, version: 1 },
    { action: "agents.delete", id: agent },
  ])
    expect(
      (await server.request("POST", "/v1/impact", { changes: [change] }, { key })).status,
      change.action,
    ).toBe(404);

  const changes = [
    { action: "tools.publish", id: tool.id, definition: { name: "mine" } },
    { action: "tools.rollback", id: tool.id, version: 1 },
  ];
  expect((await server.request("POST", "/v1/impact", { changes }, { key })).status).toBe(404);
});

test("a required var is asked for in the platforms' settings, and a value there lets their calls start", async () => {
  const config = { vars: [{ name: "branch", required: true }], greeting: "{{vars.branch}} here" };
  const vapi = { assistant_id: "asst" };
  const id = await workspace.agent({ ...config, platforms: { vapi } });
  const setups = async () => (await server.ok("GET", `/v1/agents/${id}/platforms`)).platforms;
  const start = () =>
    server.request("POST", `/v1/platforms/vapi/${id}`, {
      message: { type: "assistant-request", call: { id: unique("call") } },
    });
  expect((await start()).status).toBe(400);
  for (const { missing } of await setups()) expect(missing).toContain("'branch'");
  expect(await problemsOf(id)).toEqual([expect.stringContaining("'branch'")]);
  expect((await server.ok("POST", `/v1/agents/${id}/validate`)).warnings).toMatchObject([
    { code: "platform_needs_var" },
  ]);

  await republish("agents", id, { config: { ...config, platforms: { vapi, vars: { branch: "North" } } } });
  expect(await start()).toMatchObject({ status: 200, text: expect.stringContaining("North here") });
  expect((await setups()).slice(0, 2)).toMatchObject([{ missing: null }, { missing: null }]);
  expect(await problemsOf(id)).toEqual([]);
  expect((await server.request("POST", "/v1/calls", { agent_id: id })).status).toBe(400);
});

test("a push says what it affects, and writes nothing if it would be refused", async () => {
  const cwd = dirname(scratchFile());
  const write = (name, body) => writeFileSync(join(cwd, `${name}.json`), JSON.stringify({ name, ...body }));
  const push = (...options) =>
    patchbay(["push", ".", ...options], {
      cwd,
      env: { PATCHBAY_URL: server.url, PATCHBAY_API_KEY: server.key },
    });
  const name = await secret(["crm.example"]);
  write("look_up", { operations: [send(name)] });
  write("Desk", { config: { model, tools: ["look_up"] } });
  expect(await push()).toMatchObject({ status: 0 });
  const readDesk = async () => (await server.ok("GET", "/v1/agents?name=Desk")).items[0];
  const desk = await readDesk();
  const { number } = await putOnPhone(desk.id);

  write("look_up", { operations: [send(name, "https://new.example")] });
  const { stdout } = await push("--dry-run");
  expect(stdout).toContain(
    `breaks agent Desk: Its tool 'look_up' fails. The secret '${name}' may not be sent to new.example`,
  );
  expect(stdout).toContain(`affects number ${number.number}: Its calls go to the agent 'Desk'.`);

  write("Desk", { config: { tools: ["look_up"] } });
  expect(await push()).toMatchObject({ status: 1, stderr: expect.stringContaining("Nothing was pushed") });
  expect(await readDesk()).toEqual(desk);

  write("look_up", { operations: [send(name)] });
  write("Desk", { config: { model, tools: ["look_up"] } });
  await server.ok("PATCH", `/v1/secrets/${name}`, { allowed_hosts: ["new.example"] });
  expect(await push()).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("warning: agent Desk: Its tool"),
  });
}, 60_000);
