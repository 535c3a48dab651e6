import { createApiServer } from "@patchbay/api";
import { route, router } from "@patchbay/api/routes";
import { PatchbayError } from "@patchbay/definitions";
import { gate } from "@patchbay/testing/gate";
import { startTestServer, type TestServer } from "@patchbay/testing/test-server";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";

let server: TestServer;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.close());

/** Serves one procedure, over the test server's services. */
async function serve(options: object, resolve: (context) => unknown) {
  const probe = route("POST /v1/probe", { summary: "Probe", role: "viewer", ...options })
    .input(z.object({}))
    .output(z.unknown())
    .mutation(resolve);
  const api = createApiServer(server.services, { router: router({ probe }) });
  const url = await api.app.listen({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => api.close());
  const post = (headers = {}, signal?: AbortSignal) =>
    fetch(`${url}/v1/probe`, {
      method: "POST",
      signal,
      headers: { authorization: `Bearer ${server.key}`, ...headers },
    });
  return { api, post };
}

const EVENTS = { accept: "text/event-stream" };

test("a stream sends each event as it happens, then the result", async () => {
  const { open, opened } = gate();
  const { post } = await serve({ streams: true }, async ({ stream }) => {
    stream?.emit("output", { text: "a\nb" });
    await opened;
    return { ok: true };
  });
  const response = await post(EVENTS);
  open();
  expect(await response.text()).toBe(
    `event: output\ndata: {"text":"a\\nb"}\n\nevent: result\ndata: {"ok":true}\n\n`,
  );
  expect(await (await post()).json()).toEqual({ ok: true });
});

test("an error keeps its status before the first event, and is an event after it", async () => {
  let emits = false;
  const { post } = await serve({ streams: true }, ({ stream }) => {
    if (emits) stream.emit("output", 1);
    throw new PatchbayError("CONFLICT", "Ended.");
  });
  expect((await post(EVENTS)).status).toBe(409);
  emits = true;
  expect(await (await post(EVENTS)).text()).toContain(
    `event: error\ndata: {"code":"CONFLICT","message":"Ended."}`,
  );
});

test("a procedure outlives its client, and closing waits for it", async () => {
  const { open, opened } = gate();
  const order: string[] = [];
  const { api, post } = await serve({ streams: true }, async ({ stream }) => {
    stream.emit("output", 1);
    await opened;
    stream.emit("output", 2);
    order.push("finished");
  });
  const client = new AbortController();
  await post(EVENTS, client.signal);
  client.abort();
  const closing = api.close().then(() => order.push("closed"));
  expect((await post()).status).toBe(503);
  open();
  await closing;
  expect(order).toEqual(["finished", "closed"]);
});

test("confirmsKey saves the query, and a revoked key still gets a 401", async () => {
  const { id, key } = await server.ok("POST", "/v1/keys", { name: "Hot", role: "viewer" });
  let refuses = false;
  const { post } = await serve({ confirmsKey: true }, ({ credentialId }) => {
    if (refuses) throw new PatchbayError("NOT_FOUND", "No such call.");
    return { id: credentialId };
  });
  const headers = { authorization: `Bearer ${key}` };
  const authenticate = vi.spyOn(server.services.accounts.keys, "authenticate");
  for (const _ of [1, 2, 3]) expect(await (await post(headers)).json()).toEqual({ id });
  expect(authenticate).toHaveBeenCalledTimes(1);

  refuses = true;
  expect((await post(headers)).status).toBe(404);
  await server.database.query("UPDATE api_keys SET revoked_at = now() WHERE id = $1", [id]);
  expect((await post(headers)).status).toBe(401);
});

test("ownsIdempotency leaves the key to the procedure", async () => {
  const keys: string[] = [];
  const { post } = await serve({ ownsIdempotency: true }, ({ idempotencyKey }) => keys.push(idempotencyKey));
  for (const key of ["own", "own"]) await post({ "idempotency-key": key });
  expect(keys).toEqual(["own", "own"]);
});

test("a stored answer is filed under its contact", async () => {
  const { post } = await serve({}, ({ idempotencyKey, fileAnswerUnder }) => {
    if (idempotencyKey === "named") fileAnswerUnder("from the procedure");
    return { contact_key: "from the answer" };
  });
  for (const key of ["named", "plain"]) await post({ "idempotency-key": key });
  expect(await server.database.query("SELECT contact_key FROM idempotency_keys ORDER BY 1")).toEqual([
    { contact_key: "from the answer" },
    { contact_key: "from the procedure" },
  ]);
});

test("a fault shows nothing of itself", async () => {
  const { post } = await serve({}, () => {
    throw new Error("SELECT password");
  });
  const response = await post();
  expect(response.status).toBe(500);
  expect(await response.json()).toEqual({
    code: "INTERNAL_SERVER_ERROR",
    message: expect.not.stringContaining("SELECT"),
  });
});
