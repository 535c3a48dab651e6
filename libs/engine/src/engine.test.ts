import { testRunInputSchema, toolDefinitionSchema } from "@patchbay/definitions";
import { createNetworkGuard } from "@patchbay/network-guard";
import { createSandbox } from "@patchbay/sandbox";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { code, get, post, publish, said, say, set } from "@patchbay/testing/operations";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { compileTool, OAuthTokens, readClock, testRun } from "./index.ts";

const guard = createNetworkGuard({ allow: "127.0.0.1,127.0.0.2" });
const sandbox = createSandbox();
afterAll(() => Promise.all([guard.close(), sandbox.close()]));

const KEY = "sk/live+0123456789";
const secrets = new Map([
  ["KEY", { value: KEY, allowedHosts: [] }],
  ["BOUND", { value: "bound-0123456789", allowedHosts: ["127.0.0.1"] }],
  ["PIN", { value: "4x7q", allowedHosts: ["127.0.0.1"] }],
]);

function start(operations, input = {}, { oauthTokens = new OAuthTokens(), ...tool } = {}) {
  const plan = compileTool(toolDefinitionSchema.parse({ name: "t", operations, ...tool }));
  return testRun(plan, testRunInputSchema.parse(input), {
    id: "run_1",
    secrets,
    sandbox,
    oauthTokens,
    send: (request) => guard.send(request),
  });
}
const run = async (operations, input?, tool?) => (await start(operations, input, tool)).trace;
const answering = (status, body = "", headers = {}) =>
  loopbackApi((_, response) => void response.writeHead(status, headers).end(body));
const responses = (trace) => JSON.parse(trace.llm_response).responses;

describe("arguments", () => {
  const json_schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    type: "object",
    properties: {
      id: { type: "integer", minimum: 1 },
      code: { type: "string" },
      size: { enum: ["s", "m"], default: "m" },
    },
    required: ["id"],
    additionalProperties: false,
  };
  const check = (input) => run([say("{{args.id}} {{args.size}}")], { arguments: input }, { json_schema });

  test("JSON text is parsed, defaults apply, and a big integer is still an integer", async () => {
    expect(said(await check('{"id":9007199254740993,"code":"9007199254740993"}'))).toEqual([
      "9007199254740993 m",
    ]);
  });

  test.each([
    ["", "argument 'id' is required"],
    [{ id: "7" }, "argument 'id' must be integer"],
    ['{"id":-9007199254740993}', "argument 'id' must be >= 1"],
    [
      { id: 1, size: "xl", extra: 1 },
      `argument 'extra' is not allowed; argument 'size' must be one of ["s","m"]`,
    ],
    ['{"id":', "not valid JSON"],
    [[1], "must be a JSON object"],
  ])("%j is refused", async (input, error) => {
    expect(await check(input)).toMatchObject({
      error_type: "invalid_arguments",
      error: expect.stringContaining(error),
      steps: [],
    });
  });

  test.each([
    ["^(a+)+$", `${"a".repeat(5000)}!`, "must match pattern"],
    ["^(?!b)(a+)+$", `${"a".repeat(60)}!`, "could not be checked"],
    ["^(?!b)\\p{L}+$", "été", undefined],
    ["^\\p{L}+\\u0021$", "été!", undefined],
  ])("the pattern %s ends, whatever the value", async (pattern, text, error) => {
    const json_schema = {
      properties: { text: { type: "string", pattern }, other: { type: "string", pattern: "^x$" } },
    };
    const trace = await run([say("x")], { arguments: { text, other: "x" } }, { json_schema });
    expect(trace.error).toEqual(error ? expect.stringContaining(error) : null);
  });

  test("a schema that refers to itself without end fails the run, not the server", async () => {
    expect((await run([say("x")], {}, { json_schema: { allOf: [{ $ref: "#" }] } })).error).toContain(
      "could not be checked",
    );
  });

  test("a schema that cannot be used is a finding, and fails a draft's run", async () => {
    const trace = await run([say("x")], {}, { json_schema: { properties: { a: { type: "text" } } } });
    expect([trace.error_type, trace.error]).toEqual([
      "tool_config",
      expect.stringContaining("json_schema/properties/a/type"),
    ]);
  });
});

describe("if", () => {
  const branch = async (left, op, right) => {
    const trace = await run([{ kind: "if", config: { left, op, right } }]);
    return trace.ok ? trace.steps[0].detail.branch === "then" : "fails";
  };

  test.each([
    ["5", "eq", 5, true],
    ["true", "eq", true, true],
    [{ a: 1, b: 2 }, "eq", { b: 2, a: 1 }, true],
    ["a", "neq", "A", true],
    [" 10 ", "gt", "9.5", true],
    ["9007199254740993", "gt", "9007199254740992", true],
    ["", "lte", 1, "fails"],
    [null, "lt", 1, "fails"],
    ["0x10", "gte", 1, "fails"],
    [0, "exists", undefined, true],
    [false, "exists", undefined, true],
    [{}, "exists", undefined, false],
    [[], "exists", undefined, false],
    [2, "in", "1, 2 ,3", true],
    [null, "in", null, false],
    ["b", "in", ["a"], false],
    ["haystack", "contains", "st", true],
    ["haystack", "contains", null, false],
    [[1, 2], "contains", "2", true],
  ])("%j %s %j is %s", async (left, op, right, expected) => {
    expect(await branch(left, op, right)).toBe(expected);
  });

  test("an operation that ends the run does so from inside a branch", async () => {
    const trace = await run([
      { kind: "if", config: { left: 1, op: "eq", right: 2 }, else: [say("bye"), { kind: "end_call" }] },
      say("never"),
    ]);
    expect(trace.outputs).toEqual([
      { kind: "say", text: "bye", wait_for_playback: false },
      { kind: "end_call" },
    ]);
    expect(trace.steps.map(({ path, status }) => `${path} ${status}`)).toEqual([
      "0 ok",
      "0.else.0 simulated",
      "0.else.1 simulated",
    ]);
  });
});

describe("results", () => {
  test("publishing takes null on the path, a default, and nothing from a failed operation", async () => {
    const api = await loopbackApi({ a: null, list: [{ id: 3 }] });
    const fields = [
      { path: "a.b", store: "userdata" },
      { path: "list.0.id", store: "tooldata" },
      { path: "c", store: "tooldata", default: 0 },
    ];
    const failing = [
      { path: "a", key: "other", store: "userdata" },
      { path: "list.0.di", store: "userdata" },
    ];
    const trace = await run([
      get(api.url, {}, { publish_fields: fields }),
      get(api.url, {}, { publish_fields: failing }),
    ]);
    expect([trace.userdata, trace.tooldata]).toEqual([{ b: null }, { id: 3, c: 0 }]);
    expect(trace.hint).toBe("The result has a, list, list.0, list.0.id. Did you mean 'list.0.id'?");
  });

  test("a bag past its limit fails the operation, which then publishes nothing", async () => {
    const api = await loopbackApi({ big: "x".repeat(300_000), small: 1 });
    const fields = [
      { path: "small", store: "tooldata" },
      { path: "big", store: "userdata" },
    ];
    const trace = await run([get(api.url, {}, { publish_fields: fields })]);
    expect([trace.error, trace.tooldata]).toEqual([expect.stringContaining("256 KiB"), {}]);
  });

  test("long answers are cut for the model and in the trace, and say so", async () => {
    const trace = await run([get((await loopbackApi({ text: "é".repeat(100_000) })).url)]);
    expect(Buffer.byteLength(trace.llm_response)).toBeLessThanOrEqual(32 * 1024);
    expect(trace.llm_response).toMatch(/é… \[cut/);
    expect(trace.steps[0].detail.response).toMatchObject({ body_cut: true });
    expect(Buffer.byteLength(trace.steps[0].detail.response.body)).toBeLessThanOrEqual(64 * 1024);
  });

  test("a BOM is skipped, and an answer nested too deep fails", async () => {
    expect(responses(await run([get((await answering(200, '\uFEFF{"a":1}')).url)]))[0].response).toEqual({
      a: 1,
    });
    const deep = await run([get((await answering(200, "[".repeat(65) + "]".repeat(65))).url)]);
    expect([deep.error_type, deep.error]).toEqual(["endpoint_error", expect.stringContaining("64 levels")]);
  });

  test("after a failure the model hears what succeeded, and a silent operation's answer stays hidden", async () => {
    const [booking, sms] = [await loopbackApi(), await answering(500, "private detail")];
    const trace = await run([post(`${booking.url}/book?x=1`), post(sms.url, {}, { silent: true })]);
    expect(trace.llm_response).toBe(
      `The tool 't' failed: HTTP request failed with status 500\nAlready succeeded, and must not be repeated by mistake: POST ${booking.url}/book.`,
    );
    expect(trace.acted).toBe(true);
  });

  test("an unanswered request is an unknown outcome, also when it is let through", async () => {
    const api = await loopbackApi((_, response) => void response.destroy());
    const trace = await run([post(api.url, {}, { on_error: "continue" })]);
    expect([trace.ok, trace.acted, responses(trace)[0].error]).toEqual([
      true,
      true,
      expect.stringContaining("the outcome is unknown"),
    ]);
  });

  test("a request that was never sent is a known failure", async () => {
    const api = await loopbackApi();
    await api.close();
    const trace = await run([post(api.url)]);
    expect([trace.error_type, trace.acted, trace.llm_response.includes("unknown")]).toEqual([
      "endpoint_unreachable",
      false,
      false,
    ]);
  });

  test("a background operation has the values of its start, and shows no secret while it runs", async () => {
    const api = await loopbackApi();
    const background = post(
      api.url,
      { body: ["{{tooldata.n}}", "{{secrets.KEY}}"] },
      { background_execution: true },
    );
    const { trace, finalSteps } = await start([set("n", 1, "tooldata"), background, set("n", 2, "tooldata")]);
    expect([trace.steps[1].status, trace.llm_response, JSON.stringify(trace).includes(KEY)]).toEqual([
      "running",
      null,
      false,
    ]);
    expect([(await finalSteps)[1].status, api.requests[0].json()]).toEqual(["ok", [1, KEY]]);
  });

  test("the page's handler is simulated, and the tree goes on with defaults", async () => {
    const rpc = {
      kind: "frontend_rpc",
      config: { method: "pick", payload: { n: "{{vars.n}}" } },
      ...publish("slot", "tooldata", { default: "any" }),
    };
    const trace = await run([rpc, say("{{tooldata.slot}}")], { vars: { n: "2" } });
    expect([trace.outputs[0], said(trace)]).toEqual([
      { kind: "frontend_rpc", method: "pick", payload: { n: "2" }, timeout: 5 },
      ["any"],
    ]);
  });
});

test("a run ends at its limit of 150 s, whatever on_error says", async () => {
  const now = performance.now.bind(performance);
  const api = await loopbackApi(
    () => (vi.spyOn(performance, "now").mockImplementation(() => now() + 151_000), {}),
  );
  onTestFinished(() => void vi.restoreAllMocks());
  const trace = await run([get(api.url, {}, { on_error: "continue" }), get(api.url)]);
  expect([trace.error_type, trace.error, api.requests.length]).toEqual([
    "timeout",
    expect.stringContaining("150 seconds"),
    1,
  ]);
});

test("the clock is in the agent's time zone", () => {
  const at = new Date("2027-01-04T13:56:07Z");
  expect(readClock(at, "Asia/Kolkata")).toEqual({
    now: "2027-01-04T19:26:07+05:30",
    date: "Monday, 4 January 2027",
    time: "7:26 PM",
  });
  expect([readClock(at, "UTC").now, readClock(at, "America/St_Johns").now]).toEqual([
    "2027-01-04T13:56:07+00:00",
    "2027-01-04T10:26:07-03:30",
  ]);
});

describe("secrets", () => {
  test("an echo in an error is masked before it is cut", async () => {
    const api = await answering(401, `${"x".repeat(490)}${KEY}`, { "x-echo": encodeURIComponent(KEY) });
    const trace = await run([get(api.url, { headers: { "X-Key": "{{secrets.KEY}}" } })]);
    expect(JSON.stringify(trace)).not.toMatch(/sk(\/|%2F)live/);
  });

  test("short secrets and credential headers are masked in the traced request", async () => {
    const api = await loopbackApi();
    const headers = {
      Authorization: "Bearer {{userdata.token}}",
      "X-Api-Key": "{{secrets.KEY}}",
      "X-Plain": "{{userdata.token}}",
    };
    const { steps } = await run([get(`${api.url}/{{secrets.PIN}}`, { headers })], {
      userdata: { token: "t1" },
    });
    expect(steps[0].detail.request).toMatchObject({
      url: `${api.url}/[redacted:PIN]`,
      headers: { Authorization: "[redacted]", "X-Api-Key": "[redacted:KEY]", "X-Plain": "t1" },
    });
  });

  test.each([
    ["directly", (url) => [get(url, { query: { k: "{{secrets.BOUND}}" } })]],
    [
      "through tooldata",
      (url) => [set("k", "a{{secrets.PIN}}", "tooldata"), post(url, { body: "{{tooldata.k}}" })],
    ],
    [
      "as a password",
      (url) => [get(url, { auth: { type: "basic", username: "u", password: "{{secrets.BOUND}}" } })],
    ],
    [
      "to a token URL",
      (url) => [
        get(url, {
          auth: { type: "oauth2", token_url: url, client_id: "c", client_secret: "{{secrets.BOUND}}" },
        }),
      ],
    ],
    [
      "from a script",
      (url) => [
        code(
          `export default (input) => fetch("${url}", { headers: { a: btoa("u:" + input.secrets.BOUND) } })`,
        ),
      ],
    ],
  ])("a bound secret does not go elsewhere %s", async (_, tree) => {
    const other = await loopbackApi({}, { host: "127.0.0.2" });
    expect([(await run(tree(other.url))).error, other.connections]).toEqual([
      expect.stringContaining("may not be sent to '127.0.0.2'"),
      0,
    ]);
  });

  test("an echoed secret may go back to its endpoint, and nowhere else", async () => {
    const [api, other] = [await loopbackApi(({ url }) => ({ next: url })), await loopbackApi()];
    const first = get(api.url, { query: { k: "{{secrets.KEY}}" } }, publish("next"));
    const trace = await run([
      first,
      post(api.url, { body: "{{tooldata.next}}" }),
      post(other.url, { body: "{{tooldata.next}}" }),
    ]);
    expect([api.requests[1].text, other.connections, trace.error_type]).toEqual([
      api.requests[0].url,
      0,
      "tool_auth",
    ]);
    expect(trace.tooldata).toEqual({ next: "/?k=[redacted:KEY]" });
  });

  test("a sensitive value is masked whatever its length, and still sent", async () => {
    const [login, api] = [await loopbackApi({ otp: 918273 }), await loopbackApi()];
    const trace = await run([
      post(login.url, {}, publish("otp", "tooldata", { sensitive: true })),
      get(`${api.url}/{{tooldata.otp}}`),
      say("It is {{tooldata.otp}}."),
    ]);
    expect([api.requests[0].url, JSON.stringify(trace).includes("918273")]).toEqual(["/918273", false]);
  });
});

describe("real APIs", () => {
  test("a redirect keeps credentials within the origin and drops them outside it", async () => {
    const other = await loopbackApi({ done: true });
    const api = await loopbackApi(
      ({ url }, response) =>
        void response.writeHead(307, { location: url === "/" ? "/next" : other.url }).end(),
    );
    const headers = { "X-Custom": "{{secrets.KEY}}", Cookie: "a=1", "X-Plain": "p" };
    const trace = await run([
      post(api.url, { headers, body: { k: "{{secrets.KEY}}" }, follow_redirects: true }),
    ]);
    expect([responses(trace)[0].response, trace.steps[0].detail.exchanges.length]).toEqual([
      { done: true },
      2,
    ]);
    expect(api.requests[1]).toMatchObject({
      method: "POST",
      text: JSON.stringify({ k: KEY }),
      headers: { "x-custom": KEY, cookie: "a=1" },
    });
    const { headers: arrived, text } = other.requests[0];
    expect([arrived["x-custom"], arrived.cookie, arrived["x-plain"], text]).toEqual([
      undefined,
      undefined,
      "p",
      "",
    ]);
  });

  test("redirects end after five hops", async () => {
    const api = await answering(302, "", { location: "/again" });
    expect([(await run([get(api.url, { follow_redirects: true })])).error, api.requests.length]).toEqual([
      expect.stringContaining("more than 5"),
      6,
    ]);
  });

  test("retry skips an unsafe request, and a pause that the timeout cannot hold", async () => {
    const [busy, later] = [
      await answering(503, "", { "retry-after": "0" }),
      await answering(429, "", { "retry-after": "60" }),
    ];
    const retry = { attempts: 3 };
    await run([post(busy.url, { retry })]);
    await run([get(later.url, { retry })]);
    expect([busy.requests.length, later.requests.length]).toEqual([1, 1]);
    await run([post(busy.url, { retry, headers: { "Idempotency-Key": "{{system_vars.run_id}}" } })]);
    expect(busy.requests.slice(1).map(({ headers }) => headers["idempotency-key"])).toEqual([
      "run_1",
      "run_1",
      "run_1",
    ]);
  });

  test("a read_only POST is retried, and does not count as having acted", async () => {
    const [busy, search] = [await answering(503, "", { "retry-after": "0" }), await loopbackApi()];
    const trace = await run([
      post(search.url, { read_only: true }),
      post(busy.url, { read_only: true, retry: { attempts: 2 } }),
    ]);
    expect([busy.requests.length, trace.acted]).toEqual([2, false]);
    expect(trace.llm_response).not.toContain("Already succeeded");
  });

  test("concurrent runs share an OAuth token, and renew it once after a 401", async () => {
    const issuer = await loopbackApi(() => ({
      access_token: `access-token-${issuer.requests.length}`,
      expires_in: 3600,
    }));
    const api = await loopbackApi(({ headers }, response) =>
      headers.authorization.endsWith("-1") ? void response.writeHead(401).end() : headers,
    );
    const auth = {
      type: "oauth2",
      token_url: issuer.url,
      client_id: "c",
      client_secret: "{{secrets.KEY}}",
      scope: "a b",
      send_in: "body",
    };
    const oauthTokens = new OAuthTokens();
    const traces = await Promise.all([1, 2, 3].map(() => run([get(api.url, { auth })], {}, { oauthTokens })));
    expect([traces.map(({ ok }) => ok), issuer.requests.length]).toEqual([[true, true, true], 2]);
    expect(Object.fromEntries(new URLSearchParams(issuer.requests[0].text))).toEqual({
      grant_type: "client_credentials",
      scope: "a b",
      client_id: "c",
      client_secret: KEY,
    });
    expect(JSON.stringify(traces)).not.toContain("access-token");
  });

  test("with mocks nothing is sent, not even for a token", async () => {
    const api = await loopbackApi();
    const auth = { type: "oauth2", token_url: api.url, client_id: "c", client_secret: "s" };
    const trace = await run(
      [get(api.url, { auth, accept_status: [404] }, publish("$status")), get(api.url)],
      { mocks: [{ path: "0", status: 404, body: "gone" }] },
    );
    expect([trace.tooldata, trace.error, api.connections]).toEqual([
      { $status: 404 },
      "step 1 has no mock",
      0,
    ]);
  });
});

describe("code", () => {
  test("a script sees its roots and only the secrets that it names; its console and requests are traced", async () => {
    const api = await loopbackApi({ n: 2 });
    const source = `export default async function handler(input: any) {
      console.log("key", input.secrets.KEY);
      const { n } = await (await fetch("${api.url}/x")).json();
      return Object.keys(input.secrets).join() + n + input.userdata.a;
    }`;
    const trace = await run([code(source)], { userdata: { a: "!" } });
    expect(responses(trace)).toEqual([{ operation: "code", response: { result: "KEY2!" } }]);
    expect(trace.steps[0].detail).toMatchObject({
      console: [{ level: "log", text: "key [redacted:KEY]" }],
      exchanges: [{ request: { url: `${api.url}/x` } }],
    });
  });

  test("a syntax error is a finding that names its line", () => {
    const { errors } = compileTool(
      toolDefinitionSchema.parse({ name: "t", operations: [code("export default () => {\n  let = ;\n}")] }),
    );
    expect(errors).toEqual([
      {
        path: "operations.0.config.source_ts",
        code: "invalid_code",
        message: expect.stringMatching(/line 2/i),
      },
    ]);
  });
});
