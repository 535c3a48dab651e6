import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Patchbay } from "@patchbay/sdk";
import { startLoopbackApi } from "@patchbay/testing/start-loopback-api";
import { startTestServer, type TestServer } from "@patchbay/testing/test-server";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { patchbay } from "../patchbay-command.test-helper.ts";

function project(files: Record<string, string>, env: Record<string, string> = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "patchbay-project-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  };
  for (const [path, text] of Object.entries(files)) write(path, text);
  return {
    cwd,
    write,
    read: (path: string) => readFileSync(join(cwd, path), "utf8"),
    run: (...words: string[]) => patchbay(words, { cwd, env }),
  };
}

const greet = (text: string) => `name: greet\noperations:\n  - kind: say\n    config:\n      text: ${text}\n`;
const script = (text: string) => `import { defineAgent, defineTool } from "@patchbay/sdk";
import { z } from "zod";

const track = defineTool({
  name: "track",
  arguments: z.object({ order_id: z.string() }),
  operations: [
    { kind: "say", config: { text: "${text}" } },
  ],
});
export default defineAgent({ name: "Orders", config: { tools: [track] } });
`;

describe("check", () => {
  test("names the file and line of each mistake, in each format", async () => {
    const { status, stdout } = await project({
      "patchbay/a.yaml": greet("Hi {{args.nme}}"),
      "patchbay/b.json": '{\n"name": "b",\n"operations": [],\n"onse": true\n}',
      "patchbay/c.json": '{\n"name": "c"\n"operations": []}',
      "patchbay/d.yml": greet("{{args.name}}"),
      "patchbay/e.ts": script("{{args.ordr_id}}"),
      "patchbay/f.ts": "\nexport const a = ;",
      "patchbay/g.ts": "\n\nthrow new Error('No.');",
      "patchbay/h.json": '{"name": "h",\n"name": "i"}',
      "patchbay/i.yaml": "name: Desk\nconfig:\n  tools:\n    - gret\n",
    }).run("check");
    expect(status).toBe(1);
    for (const line of [
      /a\.yaml:5:7: error: .*nme/,
      /b\.json:4:1: error: Unknown field 'onse'/,
      /c\.json:3:1: error: This is not JSON: comma expected/,
      /d\.yml:5:13: error: .*needs quotes/,
      /e\.ts:8:30: error: .*ordr_id/,
      /f\.ts:2:\d+: error: .*Unexpected token/,
      /g\.ts:3:\d+: error: No\./,
      /h\.json:2:1: error: 'name' is given twice/,
      /i\.yaml:4:7: warning: .*Did you mean 'greet'/,
    ])
      expect(stdout).toMatch(line);
  });

  test.each([
    ["CR line ends", greet("Hi").replaceAll("\n", "\r"), "0 errors"],
    ["tabs", greet("Hi").replaceAll("  ", "\t"), "Tabs are not allowed"],
    ["a no-break space", greet("Hi").replace(" ", "\u00A0"), "no-break space"],
  ])("reads YAML with %s, or names the cause", async (_, text, expected) => {
    expect((await project({ "a.yaml": text }).run("check", "a.yaml")).stdout).toContain(expected);
  });

  test("exits with 0 for good files, 1 for none and 2 for wrong usage", async () => {
    const { run } = project({ "a.YAML": `\uFEFF${greet("Hi").replaceAll("\n", "\r\n")}` });
    expect(await run("check", ".")).toMatchObject({
      status: 0,
      stdout: "1 tool, 0 agents: 0 errors, 0 warnings.\n",
    });
    expect((await run("check")).status).toBe(1);
    expect((await run("check", "--nope")).status).toBe(2);
  });
});

describe("run", () => {
  const lookUp = (url: string) => `name: look_up
json_schema: { type: object, properties: { id: { type: string } }, required: [id] }
operations:
  - kind: http
    config:
      method: POST
      url: ${url}/people/{{args.id}}
      headers: { Authorization: "Bearer {{secrets.CRM_KEY}}" }
      body: { phone: +15555550123, zip: 01234, big: 12345678901234567890, count: 10 }
    publish_fields: [{ path: name, store: userdata }]
  - kind: code
    config: { source_ts: "export default function handler() { return 6 * 7; }" }
`;

  test("sends real requests with secrets from the environment, and never prints one", async () => {
    const api = await startLoopbackApi(({ headers }) => ({ name: "Maya", echo: headers.authorization }));
    onTestFinished(() => api.close());
    const env = { CRM_KEY: "very-secret-value", PATCHBAY_EGRESS_ALLOW: "127.0.0.1" };
    const { run } = project({ "t.yaml": lookUp(api.url) }, env);

    const shown = await run("run", "t.yaml", "--args", '{"id":"7"}');
    expect(shown.status).toBe(0);
    expect(shown.stdout).toContain(`✓ 0 http POST ${api.url}/people/7 → 200`);
    expect(shown.stdout).toContain('✓ 1 code {"result":42}');
    expect(shown.stdout).not.toContain(env.CRM_KEY);
    expect(api.requests[0].headers.authorization).toBe(`Bearer ${env.CRM_KEY}`);
    expect(api.requests[0].json()).toEqual({
      phone: "+15555550123",
      zip: "01234",
      big: "12345678901234567890",
      count: 10,
    });

    const failed = await run("run", "t.yaml", "--json");
    expect({ status: failed.status, error_type: JSON.parse(failed.stdout).error_type }).toEqual({
      status: 1,
      error_type: "invalid_arguments",
    });
  });

  test("sends nothing with mocks, without its secret, or past the guard", async () => {
    const api = await startLoopbackApi();
    onTestFinished(() => api.close());
    const files = {
      "t.yaml": lookUp(api.url),
      "in.yaml": "arguments: { id: x }\nmocks: [{ path: '0', body: { name: Jo } }]",
    };
    const { run } = project(files, { CRM_KEY: "very-secret-value" });
    expect(JSON.parse((await run("run", "t.yaml", "--input", "in.yaml", "--json")).stdout).userdata).toEqual({
      name: "Jo",
    });
    expect((await run("run", "t.yaml", "--args", '{"id":"7"}')).status).toBe(1);
    expect((await project(files).run("run", "t.yaml")).stderr).toContain("Set CRM_KEY");
    expect(api.requests).toEqual([]);
  });
});

describe("push and pull", () => {
  let server: TestServer;
  beforeAll(async () => void (server = await startTestServer()));
  afterAll(() => server.close());

  async function workspace() {
    const apiKey = await server.createWorkspace();
    const client = new Patchbay({ url: server.url, apiKey });
    const tool = async (name: string) => (await client.tools.list({ name })).items[0];
    const agent = async (name: string) => (await client.agents.list({ name })).items[0];
    return { client, tool, agent, env: { PATCHBAY_URL: server.url, PATCHBAY_API_KEY: apiKey } };
  }

  const CYCLE = {
    "patchbay/tools/escalate.yaml":
      "name: escalate\noperations:\n  - kind: handoff\n    config:\n      target_agent: Billing\n",
    "patchbay/tools/greet.yaml": greet("Hello"),
    "patchbay/agents/billing.yaml":
      "name: Billing\nconfig:\n  tools:\n    - escalate\n  handoffs:\n    - name: back\n      agent: Front / desk\n",
    "patchbay/agents/front-desk.yaml":
      "name: Front / desk\nconfig:\n  prompt: |\n    Be kind.\n    Be brief.\n  tools:\n    - escalate\n  on_enter: greet\n",
  };

  test("definitions that refer to each other go up once, and come down as they were written", async () => {
    const { env, client, agent } = await workspace();
    const { run } = project(CYCLE, env);
    expect((await run("push", "--dry-run")).stdout).toContain("Would push 4 changes");
    expect((await client.tools.list()).items).toEqual([]);

    expect(await run("push")).toMatchObject({ status: 0, stderr: "" });
    const call = await client.calls.create({ agent_id: (await agent("Front / desk")).id });
    const { outputs } = await client.calls.runTool(call.id, "escalate");
    expect(outputs).toMatchObject([
      {
        kind: "handoff",
        agent_id: (await agent("Billing")).id,
        tools: [{ name: "escalate" }, { name: "back" }],
      },
    ]);
    expect((await run("push")).stdout).toContain("is up to date");

    const fresh = project({}, env);
    await fresh.run("pull");
    for (const [path, text] of Object.entries(CYCLE)) expect(fresh.read(path)).toBe(text);
  });

  test("a changed tool reaches its agents, unless that would publish someone's draft", async () => {
    const { env, client, agent } = await workspace();
    const { run, write } = project(CYCLE, env);
    await run("push");
    write("patchbay/tools/greet.yaml", greet("Welcome"));
    const { stdout } = await run("push", "patchbay/tools/greet.yaml");
    expect(stdout).toMatch(/- +text: Hello\n +\+ +text: Welcome\nrepin agent Front/);
    const desk = await agent("Front / desk");
    expect(desk.pins.filter(({ behind }) => behind)).toEqual([]);

    await client.agents.update(desk.id, { config: { ...desk.config, prompt: "Unfinished" } });
    write("patchbay/tools/greet.yaml", greet("Hi"));
    expect((await run("push", "patchbay/tools/greet.yaml")).stderr).toContain("keeps its old tool versions");
    expect(await run("push")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("unpublished edits"),
    });
    expect(await agent("Front / desk")).toMatchObject({
      published_version: desk.published_version,
      config: { prompt: "Unfinished" },
    });
    expect((await run("push", "--force")).status).toBe(0);
  });

  test("one mistake stops the push before anything is written", async () => {
    const { env, client } = await workspace();
    const { run } = project({ ...CYCLE, "patchbay/z.yaml": "name: Z\nconfig:\n  on_exit: nothing\n" }, env);
    expect(await run("push")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("z.yaml:3:3: error"),
    });
    expect((await client.agents.list()).items).toEqual([]);
  });

  test("pull overwrites only what the server still has", async () => {
    const { env, client, tool } = await workspace();
    const { cwd, run, read, write } = project(
      { "patchbay/greet.yaml": greet("Hello"), "patchbay/orders.ts": script("Hi") },
      env,
    );
    const edit = async (name: string, text: string) =>
      client.tools.update((await tool(name)).id, { operations: [{ kind: "say", config: { text } }] });
    await run("push");
    await edit("greet", "From the console");
    expect((await run("pull")).status).toBe(0);
    expect(read("patchbay/greet.yaml")).toBe(greet("From the console"));

    await edit("track", "From the console");
    for (const local of [greet("Mine"), `# Why.\n${greet("Hello")}`]) {
      write("patchbay/greet.yaml", local);
      expect((await run("pull")).status).toBe(1);
      expect(read("patchbay/greet.yaml")).toBe(local);
    }
    expect((await run("pull", "--force")).stdout).toContain("keep patchbay/orders.ts: it is code");
    expect({ yaml: read("patchbay/greet.yaml"), script: read("patchbay/orders.ts") }).toEqual({
      yaml: greet("From the console"),
      script: script("Hi"),
    });
    expect(readdirSync(join(cwd, "patchbay"))).toEqual(["greet.yaml", "orders.ts"]);
  });
});

test("a path that does not exist is named as missing, whatever its ending", async () => {
  const { stdout, stderr } = await patchbay(["check", "no-such-folder"]);
  expect(stdout + stderr).toContain("There is no such file or folder.");
});
