import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, post, publish } from "@patchbay/testing/operations";
import { expect, test } from "vitest";
import { OAuthTokens } from "../index.ts";
import { answering, KEY, responses, run } from "../run-tool.test-helper.ts";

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
  expect({
    response: responses(trace)[0].response,
    exchanges: trace.steps[0].detail.exchanges.length,
  }).toEqual({ response: { done: true }, exchanges: 2 });
  expect(api.requests[1]).toMatchObject({
    method: "POST",
    text: JSON.stringify({ k: KEY }),
    headers: { "x-custom": KEY, cookie: "a=1" },
  });
  const { headers: arrived, text } = other.requests[0];
  expect({ custom: arrived["x-custom"], cookie: arrived.cookie, plain: arrived["x-plain"], text }).toEqual({
    custom: undefined,
    cookie: undefined,
    plain: "p",
    text: "",
  });
});

test("redirects end after five hops", async () => {
  const api = await answering(302, "", { location: "/again" });
  expect({
    error: (await run([get(api.url, { follow_redirects: true })])).error,
    sent: api.requests.length,
  }).toEqual({ error: expect.stringContaining("more than 5"), sent: 6 });
});

test("retry skips an unsafe request, and a pause that the timeout cannot hold", async () => {
  const [busy, later] = [
    await answering(503, "", { "retry-after": "0" }),
    await answering(429, "", { "retry-after": "60" }),
  ];
  const retry = { attempts: 3 };
  await run([post(busy.url, { retry })]);
  await run([get(later.url, { retry })]);
  expect({ toBusy: busy.requests.length, toLater: later.requests.length }).toEqual({ toBusy: 1, toLater: 1 });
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
  expect({ sent: busy.requests.length, acted: trace.acted }).toEqual({ sent: 2, acted: false });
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
  expect({ ok: traces.map(({ ok }) => ok), tokenRequests: issuer.requests.length }).toEqual({
    ok: [true, true, true],
    tokenRequests: 2,
  });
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
  const trace = await run([get(api.url, { auth, accept_status: [404] }, publish("$status")), get(api.url)], {
    mocks: [{ path: "0", status: 404, body: "gone" }],
  });
  expect({ tooldata: trace.tooldata, error: trace.error, connections: api.connections }).toEqual({
    tooldata: { $status: 404 },
    error: "step 1 has no mock",
    connections: 0,
  });
});

test("the schema tells which arguments a request may go without", async () => {
  const api = await loopbackApi();
  const json_schema = {
    allOf: [{ $ref: "#/$defs/base" }],
    $defs: {
      base: {
        required: ["id", "who", "cursor"],
        properties: {
          id: {},
          cursor: { type: ["string", "null"] },
          who: { required: ["name"], properties: { name: {}, city: {} } },
        },
      },
    },
  };
  const query = {
    id: "{{args.id}}",
    name: "{{args.who.name}}",
    city: "{{args.who.city}}",
    cursor: "{{args.cursor}}",
  };
  const send = (id, name) =>
    run([get(api.url, { query })], { arguments: { id, who: { name }, cursor: null } }, { json_schema });
  expect((await send("", "Al")).error).toContain("needs {{args.id}}");
  expect((await send(1, "")).error).toContain("needs {{args.who.name}}");
  await send(1, "Al");
  expect(api.requests.map(({ url }) => url)).toEqual(["/?id=1&name=Al"]);
});
