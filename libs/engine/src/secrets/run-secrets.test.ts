import { loopbackApi } from "@patchbay/testing/loopback-api";
import { code, get, post, publish, say, set } from "@patchbay/testing/operations";
import { expect, test } from "vitest";
import { answering, KEY, run } from "../run-tool.test-helper.ts";
import { RunSecrets } from "./run-secrets.ts";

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
      code(`export default (input) => fetch("${url}", { headers: { a: btoa("u:" + input.secrets.BOUND) } })`),
    ],
  ],
])("a bound secret does not go elsewhere %s", async (_, tree) => {
  const other = await loopbackApi({}, { host: "127.0.0.2" });
  expect({ error: (await run(tree(other.url))).error, connections: other.connections }).toEqual({
    error: expect.stringContaining("may not be sent to '127.0.0.2'"),
    connections: 0,
  });
});

test("an echoed secret may go back to its endpoint, and nowhere else", async () => {
  const [api, other] = [await loopbackApi(({ url }) => ({ next: url })), await loopbackApi()];
  const first = get(api.url, { query: { k: "{{secrets.KEY}}" } }, publish("next"));
  const trace = await run([
    first,
    post(api.url, { body: "{{tooldata.next}}" }),
    post(other.url, { body: "{{tooldata.next}}" }),
  ]);
  expect({
    sentBack: api.requests[1].text,
    connections: other.connections,
    error_type: trace.error_type,
  }).toEqual({ sentBack: api.requests[0].url, connections: 0, error_type: "tool_auth" });
  expect(trace.tooldata).toEqual({ next: "/?k=[redacted:KEY]" });
});

test("a sensitive value is masked whatever its length, and still sent", async () => {
  const [login, api] = [await loopbackApi({ otp: 918273 }), await loopbackApi()];
  const trace = await run([
    post(login.url, {}, publish("otp", "tooldata", { sensitive: true })),
    get(`${api.url}/{{tooldata.otp}}`),
    say("It is {{tooldata.otp}}."),
  ]);
  expect({ url: api.requests[0].url, showsValue: JSON.stringify(trace).includes("918273") }).toEqual({
    url: "/918273",
    showsValue: false,
  });
});

test.each([
  ["26,000 characters", Array.from({ length: 3000 }, (_, index) => `t/${index}+x-y`).join("")],
  ["a list of 20,000", Array.from({ length: 20_000 }, (_, index) => `pass-${10_000 + index}`)],
])("a sensitive value of %s is masked", async (_, pass) => {
  const login = await loopbackApi({ pass });
  const { ok, tooldata } = await run([post(login.url, {}, publish("pass", "tooldata", { sensitive: true }))]);
  expect({ ok, left: new Set([tooldata.pass].flat()) }).toEqual({
    ok: true,
    left: new Set(["[redacted:pass]"]),
  });
});

test("a secret in a host is masked in lower case there, and nowhere else", () => {
  const secrets = new RunSecrets(new Map([["SHOP", { value: "AcmeStore", allowedHosts: [] }]]));
  secrets.assertMayGo([], { origin: "https://acmestore.shop.example", hostname: "acmestore.shop.example" });
  expect(secrets.redactorFor("data").text("acmestore.shop.example, ana@acmestore.example")).toBe(
    "[redacted:SHOP].shop.example, ana@acmestore.example",
  );
});

test("a short secret that an error repeats does not reach the model", async () => {
  const api = await answering(401, "4x7q is not valid");
  const trace = await run([get(api.url, { headers: { "X-Pin": "{{secrets.PIN}}" } })]);
  expect(JSON.stringify(trace)).not.toContain("4x7q");
});

test("a large answer is masked, however its JSON escapes the secret", async () => {
  const api = await answering(200, `{"a":"${"x".repeat(9000)}","b":"${KEY.replace("/", "\\/")}"}`);
  const { steps } = await run([get(api.url, { headers: { "X-Key": "{{secrets.KEY}}" } })]);
  expect(steps[0].detail.response?.body).toMatchObject({ b: "[redacted:KEY]" });
});

test.each([401, 503])("a sensitive field is masked in an answer with status %i", async (status) => {
  const api = await answering(status, `{"sess":"s-918273645"}`);
  const trace = JSON.stringify(
    await run([get(api.url, {}, publish("sess", "tooldata", { sensitive: true }))]),
  );
  expect(trace).toContain("[redacted:sess]");
  expect(trace).not.toContain("918273645");
});
