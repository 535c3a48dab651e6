import { describe, expect, test } from "vitest";
import {
  accessOf,
  agentConfigSchema,
  checkAgent,
  checkTool,
  toFindings,
  toolDefinitionSchema,
  toolPatchSchema,
} from "./index.ts";

const http = (config = {}, rest = {}) => ({
  kind: "http",
  config: { method: "GET", url: "https://h/", ...config },
  ...rest,
});
const say = (text) => ({ kind: "say", config: { text } });
const set = (key, value, store = "tooldata") => ({ kind: "set_variable", config: { key, value, store } });
const branch = (then, otherwise = []) => ({
  kind: "if",
  config: { left: 1, op: "exists" },
  then,
  else: otherwise,
});
const nest = (depth) => (depth === 0 ? say("deep") : branch([nest(depth - 1)]));
const parse = (operations) =>
  toolDefinitionSchema.safeParse({ name: "t", json_schema: { properties: { id: {} } }, operations });

describe("saving a tool", () => {
  test.each([
    [[http({ tiemout: 5 })], "operations.0.config.tiemout", "Unknown field"],
    [[branch([], [{ ...say("x"), silent: true }])], "operations.0.else.0.silent", "Unknown field"],
    [[http({ timeout: 5000 })], "operations.0.config.timeout", "seconds"],
    [
      [http({ headers: { "content-LENGTH": "1" } })],
      "operations.0.config.headers.content-LENGTH",
      "belongs to the HTTP client",
    ],
    [[http({ body: { a: ["{{nope.x}}"] } })], "operations.0.config.body.a.0", "unknown root"],
    [[{ kind: "end_call" }, say("x")], "operations.0", "nothing may follow"],
    [[set("_patchbay_x", 1, "userdata")], "operations.0.config.key", "reserved"],
    [[{ kind: "set_variable", config: { key: "a", store: "tooldata" } }], "operations.0.config.value", ""],
    [
      [http({}, { publish_fields: [{ path: "a._talqing", store: "userdata" }] })],
      "operations.0.publish_fields.0.key",
      "reserved",
    ],
    [
      [http({}, { publish_fields: [{ path: "a", store: "userdata", sensitive: true }] })],
      "operations.0.publish_fields.0.sensitive",
      "tooldata",
    ],
    [
      [http({}, { background_execution: true, publish_fields: [{ path: "a", store: "tooldata" }] })],
      "operations.0.publish_fields",
      "no result",
    ],
    [
      [{ kind: "transfer", config: { destination: "{{args.id}}" } }],
      "operations.0.config.destination",
      "E.164",
    ],
    [[{ kind: "handoff", config: {} }], "operations.0.config", "either"],
    [Array.from({ length: 201 }, () => say("x")), "operations.200", "200 operations"],
    [[nest(17)], `operations.0${".then.0".repeat(17)}`, "16 deep"],
  ])("refusal %#", (operations, path, message) => {
    expect(toFindings(parse(operations).error)).toEqual([
      expect.objectContaining({ path, message: expect.stringContaining(message) }),
    ]);
  });

  test("a tree at the limits is saved", () => {
    expect(parse([nest(16), ...Array.from({ length: 183 }, () => say("x"))]).success).toBe(true);
  });

  test("a patch fills in no defaults", () => {
    expect(toolPatchSchema.parse({ once: true })).toEqual({ once: true });
  });
});

describe("publishing a tool", () => {
  const context = {
    secrets: new Map([
      ["OPEN", []],
      ["BOUND", ["h"]],
    ]),
    publishedAgentIds: new Set(["live"]),
  };
  const publish = { publish_fields: [{ path: "a", store: "tooldata" }] };
  const withKey = (name, url) => http({ url, headers: { "X-Key": `{{secrets.${name}}}` } });

  test.each([
    ["a sound tool", [http({ url: "https://h/{{args.id}}" }, publish), say("{{tooldata.a}}")], [], []],
    ["no operations", [], ["no_operations"], []],
    ["an undeclared argument", [say("{{args.di}}")], ["undeclared_argument"], []],
    ["a missing secret", [withKey("GONE", "https://h")], ["unknown_secret"], []],
    ["tooldata from later", [say("{{tooldata.a}}"), set("a", 1)], ["unpublished_tooldata"], []],
    [
      "tooldata from the other branch",
      [branch([set("a", 1)], [say("{{tooldata.a}}")])],
      ["unpublished_tooldata"],
      [],
    ],
    [
      "tooldata from one branch",
      [branch([set("a", 1)]), say("{{tooldata.a}}")],
      [],
      ["tooldata_sometimes_set"],
    ],
    ["tooldata from both branches", [branch([set("a", 1)], [set("a", 2)]), say("{{tooldata.a}}")], [], []],
    [
      "tooldata from the branch that goes on",
      [branch([set("a", 1)], [{ kind: "end_call" }]), say("{{tooldata.a}}")],
      [],
      [],
    ],
    [
      "tooldata past a tolerated failure",
      [http({}, { ...publish, on_error: "continue" }), say("{{tooldata.a}}")],
      [],
      ["tooldata_sometimes_set"],
    ],
    ["userdata from elsewhere", [say('{{userdata.a}} {{userdata.b ?? ""}}')], [], ["userdata_not_published"]],
    ["a secret in userdata", [set("a", "{{secrets.OPEN}}", "userdata")], ["secret_exposed"], []],
    [
      "a secret said by way of tooldata",
      [set("a", "{{secrets.OPEN}}"), set("b", "{{tooldata.a}}"), say("{{tooldata.b}}")],
      ["secret_exposed"],
      [],
    ],
    [
      "an unbound secret to a chosen host",
      [withKey("OPEN", "https://{{args.id}}.h/")],
      ["secret_to_dynamic_host"],
      [],
    ],
    ["a bound secret to a chosen host", [withKey("BOUND", "{{args.id}}")], [], []],
    [
      "a credential from the model",
      [http({ headers: { COOKIE: "{{args.id}}" } })],
      [],
      ["credential_from_arguments"],
    ],
    ["a URL with no scheme", [http({ url: "h/{{args.id}}" })], ["invalid_url"], []],
    ["a retried POST", [http({ method: "POST", retry: { attempts: 2 } })], ["unsafe_retry"], []],
    [
      "an unpublished target",
      [{ kind: "handoff", config: { target_agent_id: "draft" } }],
      ["unpublished_agent"],
      [],
    ],
  ])("%s", (_, operations, errors, warnings) => {
    const findings = checkTool(parse(operations).data, context);
    const codesOf = (list) => list.map(({ code }) => code);
    expect({ errors: codesOf(findings.errors), warnings: codesOf(findings.warnings) }).toEqual({
      errors,
      warnings,
    });
  });

  test("a tree's access counts what its code names", () => {
    const code = {
      kind: "code",
      config: { source_ts: "input.secrets.A + input.secrets[name] + input.userdata.tier" },
    };
    expect(accessOf(parse([code, set("b", "{{userdata.a}}", "userdata")]).data.operations)).toEqual({
      secrets: ["A"],
      userdataReads: ["tier", "a"],
      userdataWrites: ["b"],
      readsAllUserdata: false,
    });
  });
});

describe("agents", () => {
  test.each(["{{args.a}}", "{{secrets.A}}", "{{tooldata.a}}", "{{system_vars.run_id}}", "{{oops"])(
    "a prompt cannot have %s",
    (prompt) => {
      expect(toFindings(agentConfigSchema.safeParse({ prompt }).error)).toMatchObject([{ path: "prompt" }]);
    },
  );

  test("the checks at publish", () => {
    const config = agentConfigSchema.parse({
      greeting: '{{userdata.a}} {{userdata.b ?? "b"}} {{system_vars.time}}',
      tools: [{ tool_id: "t1" }, { tool_id: "gone" }],
      handoffs: [{ name: "book", agent_id: "a1" }],
      on_enter: { tool_id: "t1" },
      conversation: { contact_write: "replace" },
      model: { provider: "openai", name: "m", api_key: "{{secrets.GONE}}" },
    });
    const publishedTools = new Map([["t1", { name: "book", json_schema: { required: ["slot"] } }]]);
    const { errors, warnings } = checkAgent(config, {
      publishedTools,
      secrets: new Map(),
      agents: new Map([["a1", false]]),
    });
    expect(errors.map(({ code }) => code)).toEqual([
      "unpublished_tool",
      "duplicate_tool_name",
      "unknown_secret",
    ]);
    expect(warnings.map(({ code }) => code)).toEqual([
      "unpublished_agent",
      "hook_needs_argument",
      "greeting_without_fallback",
      "replace_without_load",
    ]);
  });
});
