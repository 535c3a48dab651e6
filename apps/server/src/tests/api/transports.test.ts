import { startTestServer, type TestServer } from "@patchbay/testing/test-server";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

let server: TestServer;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.close());

const nested = (depth: number) =>
  `{"name":"deep","json_schema":{"a":${"[".repeat(depth)}${"]".repeat(depth)}}}`;

describe.each([
  ["REST", "/v1/tools", (body) => body, (body) => body],
  [
    "tRPC",
    "/trpc/tools.create",
    (body) => body.result.data,
    ({ error }) => ({ ...error.data, message: error.message }),
  ],
])("the %s transport", (transport, path, dataOf, errorOf) => {
  test("keeps big integers and __proto__", async () => {
    const schema = `{"const":9007199254740993,"__proto__":{"a":1}}`;
    const tool = dataOf(await server.ok("POST", path, `{"name":"${transport}","json_schema":${schema}}`));
    expect(JSON.stringify(tool.json_schema)).toBe(`{"const":"9007199254740993","__proto__":{"a":1}}`);
  });

  test("names the path of each issue", async () => {
    const operations = [{ kind: "say", config: { text: "Hi", txet: 1 } }];
    const { status, body } = await server.request("POST", path, { name: "typo", operations });
    expect(status).toBe(400);
    expect(errorOf(body)).toMatchObject({
      code: "BAD_REQUEST",
      message: "Invalid input. operations.0.config.txet: Unknown field 'txet'.",
      issues: [{ path: "operations.0.config.txet", code: "unknown_field" }],
    });
    expect(errorOf(body)).not.toHaveProperty("stack");
  });

  test.each([
    [
      "broken JSON, without quoting it",
      `{"name": sk_live_1}`,
      400,
      /^The request is not valid JSON[ a-z\d]*\.$/,
    ],
    ["deep JSON", nested(63), 400, /64 levels/],
    ["a large body", `"${"x".repeat(2 ** 21)}"`, 413, /2 MiB/],
    ["a body that is no object", "[]", 400, /object/],
  ])("refuses %s", async (_, body, status, message) => {
    const response = await server.request("POST", path, body);
    expect(response.status).toBe(status);
    expect(errorOf(response.body).message).toMatch(message);
  });

  test("honours Idempotency-Key", async () => {
    const send = (name: string) =>
      server.request("POST", path, { name }, { headers: { "idempotency-key": transport } });
    const [first, ...repeats] = await Promise.all(Array.from({ length: 5 }, () => send(`once_${transport}`)));
    expect(first.status).toBe(200);
    for (const repeat of repeats) expect(repeat.text).toBe(first.text);
    expect(errorOf((await send("another")).body)).toMatchObject({
      code: "CONFLICT",
      message: expect.stringContaining("another body"),
    });
  });
});

test("tRPC takes batches, and queries with no input", async () => {
  const input = encodeURIComponent(JSON.stringify({ 1: { id: "tool_none" } }));
  const { body } = await server.request(
    "GET",
    `/trpc/tools.list,tools.get,workspace.get?batch=1&input=${input}`,
  );
  expect(body).toMatchObject([
    { result: { data: { next_cursor: null } } },
    { error: { data: { code: "NOT_FOUND", httpStatus: 404 } } },
    { result: { data: { role: "admin" } } },
  ]);
});

test("REST reads JSON whatever its type, and needs no body", async () => {
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  const { id } = await server.ok("POST", "/v1/agents", `\uFEFF{"name":"Plain"}`, { headers });
  for (const body of [undefined, "", "{}"]) await server.ok("POST", `/v1/agents/${id}/publish`, body);
});

test.each(["a/b", "100%", "%41", "%2525", "a b+c?#;", "1", "😀".repeat(128), "語".repeat(256)])(
  "a path parameter is decoded exactly once (%#)",
  async (id) => {
    const { body } = await server.request("GET", `/v1/tools/${encodeURIComponent(id)}`);
    expect(body).toEqual({ code: "NOT_FOUND", message: `The tool '${id}' does not exist.` });
  },
);

test.each([
  ["/v1/tools/a%00b", 400],
  ["/v1/tools/%E0%A4", 400],
  [`/v1/tools/${"x".repeat(5000)}`, 400],
  ["/v1/tools/x/versions/99999999999", 400],
  ["/v1/tools?name=%00", 400],
  ["/v1/tools?limit=0", 400],
  ["/v1/tools?limit=many", 400],
  ["/v1/tools?limit=1&limit=2", 400],
  ["/v1/tools?nmae=a", 400],
  ["/v1/nothing", 404],
])("a bad address gets our own error (%#)", async (path, status) => {
  const code = status === 400 ? "BAD_REQUEST" : "NOT_FOUND";
  expect(await server.request("GET", path)).toMatchObject({
    status,
    body: { code, message: expect.any(String) },
  });
});

test("a query value stays text where the schema wants text", async () => {
  await server.ok("POST", "/v1/agents", { name: "42" });
  expect((await server.ok("GET", "/v1/agents?name=42&limit=42")).items).toMatchObject([{ name: "42" }]);
});

test("the OpenAPI document describes the routes, and all its references resolve", async () => {
  const { body: document, text } = await server.request("GET", "/v1/openapi.json");
  expect(document.paths["/v1/tools/{id}/publish"].post).toMatchObject({
    parameters: [{ in: "path", name: "id" }, { name: "Idempotency-Key" }],
    requestBody: { required: false },
  });
  expect(document.paths["/v1/tools"].post.requestBody.required).toBe(true);
  const referenced = new Set(
    Array.from(text.matchAll(/"#\/components\/schemas\/([^"]+)"/g), ([, name]) => name),
  );
  expect(referenced).toEqual(new Set(Object.keys(document.components.schemas)));
});
