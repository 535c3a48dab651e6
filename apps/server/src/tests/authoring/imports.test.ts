import { loopbackApi } from "@patchbay/testing/loopback-api";
import { suiteServer } from "@patchbay/testing/suite-server";
import { expect, test } from "vitest";
import { stringify } from "yaml";

const { server } = await suiteServer();
const curl = (command, options?) => server.ok("POST", "/v1/imports/curl", { command }, options);
const run = (tool, args = {}) => server.ok("POST", `/v1/tools/${tool.id}/run`, { arguments: args });
const read = (tool) => server.ok("GET", `/v1/tools/${tool.id}`);

test("a command's credentials become secrets of its host, and the request stays the same", async () => {
  const api = await loopbackApi();
  const command = `curl '${api.url}/orders?api_key=q%2Bhidden-1&page_token=p' -u me:hidden-2 -H 'X-Api-Key: hidden-3' --json '{"note":"{{secrets.OTHER}}","password":"hidden-4"}'`;
  const { tools, secrets } = await curl(command);
  expect(secrets).toEqual(
    Array(4).fill({ name: expect.any(String), allowed_hosts: ["127.0.0.1"], stored: true, reused: false }),
  );
  expect(JSON.stringify([await read(tools[0]), await run(tools[0])])).not.toContain("hidden");
  expect(api.requests[0]).toMatchObject({
    url: "/orders?api_key=q%2Bhidden-1&page_token=p",
    headers: { authorization: `Basic ${btoa("me:hidden-2")}`, "x-api-key": "hidden-3" },
    text: '{"note":"{{secrets.OTHER}}","password":"hidden-4"}',
  });
  expect(await curl(command)).toMatchObject({
    tools: [{ name: "post_orders_2" }],
    secrets: secrets.map((secret) => ({ ...secret, reused: true })),
  });
});

test("an import never replaces a secret, and an editor's or a placeholder is only reported", async () => {
  const command = (token) => `curl https://api.shop.example/a -H "Authorization: Bearer ${token}"`;
  const { key } = await server.ok("POST", "/v1/keys", { name: "editor", role: "editor" });
  expect((await curl(command("first-value"))).secrets).toMatchObject([{ name: "SHOP_TOKEN", stored: true }]);
  expect((await curl(command("other-value"), { key })).secrets).toMatchObject([
    { name: "SHOP_TOKEN_2", stored: false },
  ]);
  expect((await curl(command("$MY_TOKEN"))).secrets).toMatchObject([{ name: "MY_TOKEN", stored: false }]);
});

test("a placeholder gets no other account's secret, whether that exists or is still to come", async () => {
  const importWith = (token) => curl(`curl https://api.bank.example/a -H 'Authorization: Bearer ${token}'`);
  const results = [];
  for (const token of ["live-1111", "ACCESS_TOKEN", "••••", "live-2222"])
    results.push(await importWith(token));
  expect(results.flatMap(({ secrets }) => secrets)).toMatchObject([
    { name: "BANK_TOKEN", stored: true },
    { name: "BANK_TOKEN_2", stored: false },
    { name: "BANK_TOKEN_3", stored: false },
    { name: "BANK_TOKEN_4", stored: true },
  ]);
  expect(results[1].tools[0].notes).toEqual([expect.stringContaining("BANK_TOKEN is for the same account")]);
});

test("a document's schemes get a secret each, and none that exists", async () => {
  await server.ok("POST", "/v1/secrets", {
    name: "CRM_TOKEN",
    value: "other-1",
    allowed_hosts: ["crm.example"],
  });
  const under = (scheme) => ({ get: { security: [{ [scheme]: [] }] } });
  const bearer = { type: "http", scheme: "bearer" };
  const document = JSON.stringify({
    openapi: "3.1.0",
    servers: [{ url: "https://crm.example" }],
    paths: { "/a": under("user"), "/b": under("admin"), "/c": under("user") },
    components: { securitySchemes: { user: bearer, admin: bearer } },
  });
  const { tools } = await server.ok("POST", "/v1/imports/openapi", {
    document,
    operations: ["GET /a", "GET /b", "GET /c"],
  });
  const drafts = await Promise.all(tools.map(read));
  expect(drafts.map(({ operations }) => operations[0].config.headers.Authorization)).toEqual(
    [2, 3, 2].map((count) => `Bearer {{secrets.CRM_TOKEN_${count}}}`),
  );
});

test.each([
  ["PATCH", "application/json", '{"a":null,"b":[null,{"c":null}],"token":null}'],
  ["POST", "application/json", '{"a":null,"password":"hidden-5"}'],
  ["PUT", "application/json", "null"],
  ["PATCH", "application/merge-patch+json", '{"a":null}'],
  ["POST", "application/json", '{"id":12345678901234567890,"a":null,"password":"hidden-6"}'],
  ["POST", "text/plain;charset=UTF-8", '{ "a": null, "b": "{{args.b}}", "password": "hidden-7" }'],
  ["POST", "application/x-www-form-urlencoded", '{"a":null}'],
])("a %s of %s sends %s as it is", async (method, type, body) => {
  const api = await loopbackApi();
  const { tools } = await curl(
    `curl -X ${method} '${api.url}/a?f\\[b\\]=1' -H 'Content-Type: ${type}' --data-raw '${body}'`,
  );
  expect(JSON.stringify(await read(tools[0]))).not.toContain("hidden");
  await run(tools[0]);
  expect(api.requests).toMatchObject([{ url: "/a?f[b]=1", text: body }]);
});

const reference = (name) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema) => ({ required: true, content: { "application/json": { schema } } });

test.each([JSON.stringify, stringify])(
  "a document's operations become drafts that run (%#)",
  async (print) => {
    const api = await loopbackApi();
    const document = print({
      openapi: "3.0.3",
      servers: [{ url: `${api.url}/{version}`, variables: { version: { default: "v1" } } }],
      security: [{ key: [] }],
      paths: {
        "/pets/{pet-id}/{{secrets.X}}": {
          parameters: [
            { name: "pet-id", in: "path", schema: { type: "integer", minimum: 0, exclusiveMinimum: true } },
          ],
          put: {
            operationId: "updatePet",
            summary: "Changes a pet",
            parameters: [
              { name: "tag", in: "query", schema: { type: "array" } },
              { name: "c", in: "cookie" },
            ],
            requestBody: json({ allOf: [reference("Pet")] }),
          },
          post: { operationId: "upload", requestBody: { required: true, content: { "image/png": {} } } },
        },
      },
      components: {
        securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Pet-Key" } },
        schemas: {
          Pet: {
            required: ["id", "name"],
            properties: {
              id: { readOnly: true },
              name: { type: "string" },
              mother: reference("Pet"),
              owner: { $ref: `${api.url}/owner.json` },
            },
          },
        },
      },
    });
    const { operations } = await server.ok("POST", "/v1/imports/openapi/operations", { document });
    const { tools, secrets, skipped } = await server.ok("POST", "/v1/imports/openapi", {
      document,
      operations: operations.map(({ key }) => key),
    });
    expect(skipped).toMatchObject([{ reason: expect.stringContaining("image/png") }]);
    expect(tools[0].notes.join()).toMatch(/cookie.*contains itself.*not fetched/);
    expect(api.connections).toBe(0);

    await server.ok("POST", "/v1/secrets", {
      name: secrets[0].name,
      value: "pet-key-123",
      allowed_hosts: secrets[0].allowed_hosts,
    });
    expect((await server.ok("POST", `/v1/tools/${tools[0].id}/publish`)).warnings).toEqual([]);
    expect((await run(tools[0], { pet_id: 0, secrets_x: "x", name: "Rex" })).error_type).toBe(
      "invalid_arguments",
    );
    await run(tools[0], { pet_id: 7, secrets_x: "x", tag: ["a", "b"], name: "Rex" });
    expect(api.requests).toMatchObject([
      {
        url: "/v1/pets/7/%7Bx%7D?tag=a&tag=b",
        headers: { "x-pet-key": "pet-key-123" },
        text: '{"name":"Rex"}',
      },
    ]);
  },
);

test("a large document whose schemas all refer to each other gives a small draft, through both transports", async () => {
  const names = Array.from({ length: 3000 }, (_, index) => `S${index}`);
  const schemaAt = (index) => ({
    type: "object",
    properties: Object.fromEntries(
      Array.from({ length: 20 }, (_, field) => [
        `f${field}`,
        reference(names[(index * 7 + field) % names.length]),
      ]),
    ),
  });
  const document = JSON.stringify({
    openapi: "3.1.0",
    paths: { "/big": { post: { requestBody: json(reference("S1")) } } },
    components: { schemas: Object.fromEntries(names.map((name, index) => [name, schemaAt(index)])) },
  });
  const input = { document, operations: ["POST /big"], server_url: "https://api.example.com" };
  const { tools } = await server.ok("POST", "/v1/imports/openapi", input);
  expect(JSON.stringify(await read(tools[0])).length).toBeLessThan(100_000);
  expect((await server.request("POST", "/trpc/imports.listOperations", { document })).status).toBe(200);
});

test.each([
  ["swagger: '2.0'", "Swagger 2"],
  ["{", "neither JSON nor YAML"],
  ["openapi: 3.1.0", "no operation 'a'"],
])("%s is refused", async (document, message) => {
  const { status, text } = await server.request("POST", "/v1/imports/openapi", {
    document,
    operations: ["a"],
  });
  expect({ status, text }).toEqual({ status: 400, text: expect.stringContaining(message) });
});

test("an imported PATCH clears a nullable field only when it is given null", async () => {
  const api = await loopbackApi();
  const properties = { city: { type: "string" }, note: { type: "string", nullable: true } };
  const document = JSON.stringify({
    openapi: "3.0.3",
    paths: { "/me": { patch: { requestBody: json({ properties }) } } },
  });
  const { tools } = await server.ok("POST", "/v1/imports/openapi", {
    document,
    operations: ["PATCH /me"],
    server_url: api.url,
  });
  for (const args of [{ city: "Oslo" }, { note: null }]) await run(tools[0], args);
  expect(api.requests.map(({ text }) => text)).toEqual(['{"city":"Oslo"}', '{"note":null}']);
});

test.each([
  ["a closing bracket in line with its key", '  example: {\n    "id": 1\n  }'],
  ["a quoted text that goes on in line with its key", '  description: "One\n  two"'],
])("a YAML document may have %s", async (_, member) => {
  const document = `openapi: 3.1.0\ninfo:\n${member}\npaths:\n  /a:\n    get: {}\n`;
  expect(await server.ok("POST", "/v1/imports/openapi/operations", { document })).toMatchObject({
    operations: [{ key: "GET /a" }],
  });
});
