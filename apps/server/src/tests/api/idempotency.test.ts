import { startTestServer, type TestServer } from "@patchbay/testing/test-server";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";

let server: TestServer;
beforeAll(async () => void (server = await startTestServer()));
beforeEach(() => server.database.query("DELETE FROM idempotency_keys"));
afterAll(() => server.close());

const post = (path: string, body?: object, key?: string) =>
  server.request("POST", path, body, { key, headers: { "idempotency-key": "k" } });
const createKey = (key?: string) => post("/v1/keys", { name: "New", role: "viewer" }, key);
const rows = () => server.database.query("SELECT * FROM idempotency_keys");
const change = (assignments: string) => server.database.query(`UPDATE idempotency_keys SET ${assignments}`);

test("an answer is stored encrypted, and outlives a restart", async () => {
  const first = await createKey();
  expect(JSON.stringify(await rows())).not.toContain(first.body.key);
  await server.restart();
  expect((await post("/v1/keys", { role: "viewer", name: "New" })).text).toBe(first.text);
});

test("a key is scoped to its credential and its address", async () => {
  expect((await createKey(await server.createWorkspace())).body.id).not.toBe((await createKey()).body.id);
  for (const name of ["A", "B"]) {
    const { id } = await server.ok("POST", "/v1/agents", { name });
    await post(`/v1/agents/${id}/publish`);
    await post(`/v1/agents/${id}/publish`, {});
    expect((await server.ok("GET", `/v1/agents/${id}`)).published_version).toBe(1);
  }
});

test("a refusal is repeated too", async () => {
  const { id } = await server.ok("POST", "/v1/tools", { name: "empty" });
  const first = await post(`/v1/tools/${id}/publish`);
  await server.ok("PATCH", `/v1/tools/${id}`, { operations: [{ kind: "end_call" }] });
  expect(await post(`/v1/tools/${id}/publish`)).toMatchObject({ status: 400, text: first.text });
});

test("a repeat waits for another server's answer", async () => {
  const first = await createKey();
  const [{ sealed_answer }] = await rows();
  await server.database.query("INSERT INTO servers VALUES ('other', now() + interval '1 hour')");
  await change("server_id = 'other', sealed_answer = NULL");
  const query = vi.spyOn(server.database, "query");
  const repeat = createKey();
  await vi.waitUntil(
    () => query.mock.calls.filter(([text]) => JSON.stringify(text).includes("runningElsewhere")).length > 1,
    30_000,
  );
  query.mockRestore();
  await change(`server_id = NULL, sealed_answer = '${sealed_answer}'`);
  expect((await repeat).text).toBe(first.text);
});

test.each([
  ["its server died", "server_id = 'gone', sealed_answer = NULL", "the outcome is unknown"],
  ["its answer was erased", "sealed_answer = NULL", "erased"],
])("a repeat does not act when %s", async (_, assignments, words) => {
  await createKey();
  await change(assignments);
  expect(await createKey()).toMatchObject({ status: 409, body: { message: expect.stringContaining(words) } });
});

test("a key is free again after 24 hours, and then purged", async () => {
  const first = await createKey();
  await change("created_at = now() - interval '25 hours'");
  expect((await createKey()).body.id).not.toBe(first.body.id);
  await server.services.catalog.idempotency.purgeExpired();
  expect(await rows()).toHaveLength(1);
  await change("created_at = now() - interval '25 hours'");
  await server.services.catalog.idempotency.purgeExpired();
  expect(await rows()).toHaveLength(0);
});
