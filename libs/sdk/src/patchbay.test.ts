import { inspect } from "node:util";
import { startLoopbackApi, type Reply } from "@patchbay/testing/start-loopback-api";
import { expect, onTestFinished, test, vi } from "vitest";
import { ConnectionError, Patchbay, TimeoutError, UnauthorizedError } from "./index.ts";

async function connect(reply: Reply) {
  const api = await startLoopbackApi(reply);
  onTestFinished(() => api.close());
  return { api, patchbay: new Patchbay({ url: `${api.url}/`, apiKey: "pb_hidden" }) };
}

const answer =
  (status: number, headers = {}): Reply =>
  (_, response) =>
    void response.writeHead(status, { "retry-after": "0", ...headers }).end("<h1>Proxy</h1>");

test("reads the environment, and never shows the key", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("PATCHBAY_URL", "https://patchbay.test").stubEnv("PATCHBAY_API_KEY", "");
  expect(() => new Patchbay()).toThrow(UnauthorizedError);
  vi.stubEnv("PATCHBAY_API_KEY", "pb_hidden\n");
  expect(new Patchbay().url).toBe("https://patchbay.test");
  expect(inspect(new Patchbay(), { depth: null, showHidden: true })).not.toContain("pb_hidden");
});

test("the tries of a POST share one key, and each call has its own", async () => {
  const { api, patchbay } = await connect(answer(502));
  const error = await patchbay.tools.publish("t").catch((caught) => caught);
  await patchbay.tools.publish("t", {}, { maxRetries: 0 }).catch(() => {});
  const keys = api.requests.map(({ headers }) => headers["idempotency-key"]);
  expect(keys.map((key) => key === error.idempotencyKey)).toEqual([true, true, true, false]);
});

test.each([
  [502, 1],
  [429, 3],
])("after a %i, a PATCH and a DELETE are each sent %i times", async (status, tries) => {
  const { api, patchbay } = await connect(answer(status));
  await expect(patchbay.contacts.update("a", { set: {} })).rejects.toMatchObject({ status });
  await expect(patchbay.contacts.erase("a")).rejects.toMatchObject({ status });
  expect(api.requests).toHaveLength(2 * tries);
});

test("a redirect or a web page is an error", async () => {
  const { api, patchbay } = await connect(answer(301, { location: "/elsewhere" }));
  await expect(patchbay.tools.create({ name: "a" })).rejects.toThrow("redirects to /elsewhere");
  expect(api.requests).toHaveLength(1);
  await expect((await connect(answer(200))).patchbay.workspace.get()).rejects.toMatchObject({
    code: "UNEXPECTED_RESPONSE",
  });
});

test.each(['{"status":"ok"}', '{"items":[]}', '{"code":"OK","message":"Hi"}', "[]", "null"])(
  "the answer %s is no page, whether it is awaited or iterated",
  async (text) => {
    const { patchbay } = await connect((_, response) => void response.end(text));
    const error = { code: "UNEXPECTED_RESPONSE", message: expect.stringContaining(`URL. ${text}`) };
    await expect(patchbay.tools.list()).rejects.toMatchObject(error);
    await expect(patchbay.tools.list()[Symbol.asyncIterator]().next()).rejects.toMatchObject(error);
  },
);

test.each([undefined, "", ".", ".."])(
  "the path parameter %j is refused before it can change the route",
  async (key) => {
    const { api, patchbay } = await connect({});
    await expect(patchbay.contacts.erase(key)).rejects.toThrow("contact_key");
    expect(api.requests).toEqual([]);
  },
);

test("a signal, a timeout and a closed port each have their own error", async () => {
  const { api, patchbay } = await connect(() => undefined);
  const controller = new AbortController();
  const waiting = patchbay.workspace.get({ signal: controller.signal });
  await api.nextRequest();
  controller.abort(new Error("Hung up"));
  await expect(waiting).rejects.toThrow("Hung up");
  await expect(patchbay.workspace.get({ timeout: 1, maxRetries: 0 })).rejects.toBeInstanceOf(TimeoutError);
  await api.close();
  await expect(patchbay.workspace.get({ maxRetries: 0 })).rejects.toBeInstanceOf(ConnectionError);
});
