import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { code, get, post, publish, say } from "@patchbay/testing/operations";
import { suiteServer } from "@patchbay/testing/suite-server";
import { expect, onTestFinished, test } from "vitest";
import { patchbay } from "../patchbay-command.test-helper.ts";

const { server, workspace } = await suiteServer();
const SECRET = "s3cret/value+0123456789";
await server.ok("POST", "/v1/secrets", { name: "KEY", value: SECRET });

const save = (run, name?) => server.ok("POST", `/v1/runs/${run.id}/save-as-test`, { name });
const testsOf = async (tool) => (await server.ok("GET", `/v1/tools/${tool.id}/tests`)).items;
const replay = (tool) => server.ok("POST", `/v1/tools/${tool.id}/tests/run`);
const edit = (tool, operations) => server.ok("PATCH", `/v1/tools/${tool.id}`, { operations });

async function saveLiveRun(operations, start = {}) {
  const tool = await workspace.tool(operations);
  const call = await workspace.call({ tools: [tool.ref] }, start);
  const run = await call.run(tool, { id: "A 17" });
  return { tool, call, run, saved: await save(run) };
}

const inTurn =
  (...replies) =>
  (request, response) =>
    replies.shift()(request, response);
const status =
  (number, text = "", headers = {}) =>
  (_, response) =>
    void response.writeHead(number, headers).end(text);
const oauth = (url) => ({
  type: "oauth2",
  token_url: `${url}/token`,
  client_id: "me",
  client_secret: "{{secrets.KEY}}",
});
const token = (value) => () => ({ access_token: value });

test.each([
  [
    "an echoed secret",
    () => [({ url, headers }) => ({ url, key: headers["x-key"] })],
    (url) => [
      get(`${url}/{{args.id}}`, { query: { k: "{{secrets.KEY}}" }, headers: { "X-Key": "{{secrets.KEY}}" } }),
    ],
  ],
  [
    "the clock and the run's id",
    () => [() => ({})],
    (url) => [post(url, { body: { at: "{{system_vars.now}}", id: "{{system_vars.run_id}}" } })],
  ],
  [
    "a sensitive field",
    () => [() => ({ pass: SECRET.toUpperCase().slice(2) }), () => ({})],
    (url) => [
      get(url, {}, publish("pass", "tooldata", { sensitive: true })),
      get(url, { query: { p: "{{tooldata.pass}}" } }),
    ],
  ],
  [
    "fields that are named like tokens",
    () => [
      () => ({ access_token: "a/0123456789", id_token: "a/0123456789", user: { password: "pw" } }),
      ({ url }) => ({ url }),
    ],
    (url) => [
      get(url, {}, publish("access_token", "userdata")),
      get(url, { query: { t: "{{userdata.access_token}}" } }),
    ],
  ],
  [
    "Basic authentication",
    () => [() => ({})],
    (url) => [get(url, { auth: { type: "basic", username: "me", password: "{{secrets.KEY}}" } })],
  ],
  [
    "a renewed token",
    () => [token("first-token-1"), status(401), token("second-token-2"), () => ({})],
    (url) => [get(url, { auth: oauth(url) })],
  ],
  [
    "a refused token request",
    () => [status(400, '{"error":"invalid_client"}')],
    (url) => [get(url, { auth: oauth(url) })],
  ],
  [
    "a retry and a redirect",
    () => [status(503), status(302, "", { location: "/b" }), () => ({ a: 1 })],
    (url) => [get(url, { retry: { attempts: 3 }, follow_redirects: true })],
  ],
  ["a timeout", () => [() => {}], (url) => [post(url, { timeout: 0.2 })]],
  ["a broken connection", () => [(_, response) => void response.destroy()], (url) => [post(url)]],
  ["a JSON string", () => [() => "123"], (url) => [get(url)]],
  ["an answer that is no JSON", () => [status(200, "<html>")], (url) => [get(url)]],
  [
    "a script's request",
    () => [() => ({ n: 2 })],
    (url) => [code(`export default async () => (await fetch("${url}/a")).json()`)],
  ],
  [
    "a script's deadline",
    () => [() => {}],
    (url) => [
      {
        kind: "code",
        config: {
          timeout: 1,
          source_ts: `export default async () => (await fetch("${url}/a", { method: "POST" })).json()`,
        },
      },
    ],
  ],
  [
    "an operation on the page",
    () => [],
    () => [{ kind: "frontend_rpc", config: { method: "open" } }, say("Done")],
  ],
])("a replay gives the very same for %s", async (_, replies, operations) => {
  const api = await loopbackApi(inTurn(...replies()));
  const { tool, run, saved } = await saveLiveRun(operations(api.url));
  const sent = api.requests.length;
  const [stored] = await testsOf(tool);
  expect(saved.adjusted).toEqual([]);
  expect(stored.expected).toMatchObject({ error: run.error, llm_response: run.llm_response });
  expect(JSON.stringify(stored)).not.toMatch(/0123456789|first-token/);
  expect(await replay(tool)).toMatchObject({ passed: true, results: [{ test_id: saved.id }] });
  expect(api.requests).toHaveLength(sent);
});

test("a secret that is the whole URL needs no value", async () => {
  const api = await loopbackApi();
  await server.ok("POST", "/v1/secrets", { name: "HOOK", value: `${api.url}/hook/123` });
  const { tool, saved } = await saveLiveRun([post("{{secrets.HOOK}}")]);
  await server.ok("DELETE", "/v1/secrets/HOOK");
  expect({ adjusted: saved.adjusted, passed: (await replay(tool)).passed }).toEqual({
    adjusted: [],
    passed: true,
  });
});

test("a script's clock and chance are fixed in a replay", async () => {
  const { tool, saved } = await saveLiveRun([
    code("export default () => ({ at: new Date(), r: Math.random(), id: crypto.randomUUID() })"),
  ]);
  const [{ input, expected }] = await testsOf(tool);
  expect(saved.adjusted).toContain("llm_response.responses.0.response.r");
  expect(JSON.parse(expected.llm_response).responses[0].response.at).toBe(input.started_at);
  expect((await replay(tool)).passed).toBe(true);
});

test("a page's answer, a background step and a repeat are kept", async () => {
  const api = await loopbackApi();
  const rpc = { kind: "frontend_rpc", config: { method: "pick" }, ...publish("seat", "userdata") };
  const tool = await workspace.tool([post(api.url, {}, { background_execution: true }), rpc]);
  const mocks = [{ path: "0" }, { path: "1", body: { seat: "4A" } }];
  await save(await server.ok("POST", `/v1/tools/${tool.id}/run`, { mocks }));
  expect((await testsOf(tool))[0].expected).toMatchObject({
    userdata: { seat: "4A" },
    requests: [{ method: "POST" }],
  });

  const once = await workspace.tool([post(api.url)], { once: true });
  const call = await workspace.call({ tools: [once.ref] });
  const first = await call.run(once);
  expect((await save(await call.run(once))).run_id).toBe(first.id);
});

test("a cut body is refused", async () => {
  const tool = await workspace.tool([get((await loopbackApi({ text: "x".repeat(70_000) })).url)]);
  const run = await server.ok("POST", `/v1/tools/${tool.id}/run`);
  const { status, text } = await server.request("POST", `/v1/runs/${run.id}/save-as-test`);
  expect({ status, text }).toEqual({ status: 409, text: expect.stringContaining("64 KiB") });
});

test("publishing refuses a difference until it is accepted, and mocks follow a moved step", async () => {
  const { url } = await loopbackApi();
  const { tool, saved } = await saveLiveRun([post(url, { body: { amount: 1 } })]);
  const path = `/v1/tools/${tool.id}`;
  await edit(tool, [say("One moment"), post(url, { body: { amount: 2 } })]);
  const refusal = await server.request("POST", `${path}/publish`);
  expect({ status: refusal.status, text: refusal.text }).toEqual({
    status: 400,
    text: expect.stringContaining("requests.0.body.amount: expected 1, got 2"),
  });
  await server.ok("POST", `${path}/tests/${saved.id}/accept`);
  expect((await server.ok("POST", `${path}/publish`)).version).toBe(2);

  await edit(tool, [post(url), get(`${url}/new`)]);
  expect((await server.request("POST", `${path}/tests/${saved.id}/accept`)).text).toContain(
    "no answer for step 1",
  );
  expect((await server.ok("PATCH", `${path}/tests/${saved.id}`, { name: "Old" })).name).toBe("Old");
  await server.ok("DELETE", `${path}/tests/${saved.id}`);
  expect((await server.ok("POST", `${path}/publish`)).version).toBe(3);
});

test("mocks follow steps that share a URL, and a new step takes none of them", async () => {
  const answer = (n) => (_request, response) => response.end(JSON.stringify({ n }));
  const { url } = await loopbackApi(inTurn(answer(1), answer(2)));
  const ask = (key) => ({
    ...post(url, { body: { key } }),
    publish_fields: [{ path: "n", key, store: "userdata" }],
  });
  const { tool } = await saveLiveRun([ask("a"), ask("b")]);
  await edit(tool, [ask("b"), ask("a")]);
  const [{ differences }] = (await replay(tool)).results;
  expect(differences.filter(({ path }) => path.startsWith("userdata"))).toEqual([]);
  await edit(tool, [ask("new"), ask("a"), ask("b")]);
  expect((await replay(tool)).results).toMatchObject([{ unanswered_step: "0" }]);
  await edit(tool, [ask("a"), ask("b")]);
  expect((await replay(tool)).passed).toBe(true);
});

test("a test of a failed run says what it expects, and each run gets a name of its own", async () => {
  const { tool, call, run, saved } = await saveLiveRun([{ kind: "fail", config: { message: "No tables." } }]);
  const expected_error = expect.stringContaining("No tables.");
  expect(saved).toMatchObject({
    name: expect.stringMatching(/^Run of [\d-]+ at [\d:]+ UTC$/),
    expected_error,
  });
  await save(await call.run(tool, { id: "A 18" }));
  expect((await server.request("POST", `/v1/runs/${run.id}/save-as-test`)).status).toBe(409);
  expect((await replay(tool)).results).toMatchObject(Array(2).fill({ passed: true, expected_error }));
});

test("erasing a contact deletes the tests of their calls, and says so", async () => {
  const { tool, run } = await saveLiveRun([say("Hello {{args.id}}")], { contact_key: "erase-me" });
  expect(await server.ok("DELETE", "/v1/contacts/erase-me")).toEqual({ erased_calls: 1, erased_tests: 1 });
  expect(await testsOf(tool)).toEqual([]);
  expect((await server.request("POST", `/v1/runs/${run.id}/save-as-test`)).status).toBe(409);
});

test("pull, test and push carry a test of a live handoff", async () => {
  const handoff = {
    kind: "handoff",
    config: { target_agent_id: await workspace.agent({ greeting: "Billing here" }) },
  };
  const { tool, saved } = await saveLiveRun([say("Passing you on"), handoff]);
  expect(saved.adjusted).toEqual([]);
  const cwd = mkdtempSync(join(tmpdir(), "tests-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const env = { PATCHBAY_URL: server.url, PATCHBAY_API_KEY: server.key };
  expect((await patchbay(["pull"], { cwd, env })).stdout).toContain("holds a contact's data");
  expect(readdirSync(join(cwd, "patchbay/tests", tool.name))).toHaveLength(1);
  expect(await patchbay(["test"], { cwd })).toMatchObject({ status: 0, stderr: "" });

  const paths = [`patchbay/tools/${tool.name}.yaml`, `patchbay/tests/${tool.name}`];
  writeFileSync(join(cwd, paths[0]), readFileSync(join(cwd, paths[0]), "utf8").replace("Passing", "Sending"));
  expect(await patchbay(["push", ...paths], { cwd, env })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("outputs.0.text"),
  });
  expect((await patchbay(["test", "--update", ...paths], { cwd })).status).toBe(0);
  expect(await patchbay(["push", ...paths], { cwd, env })).toMatchObject({ status: 0, stderr: "" });
  expect((await testsOf(tool))[0].expected.outputs).toMatchObject([
    { text: "Sending you on" },
    handoff.config,
  ]);
});
