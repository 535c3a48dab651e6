import { verifyWebhook } from "@patchbay/sdk";
import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { post, set } from "@patchbay/testing/operations";
import { suiteServer } from "@patchbay/testing/suite-server";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test, vi } from "vitest";

const { server, workspace } = await suiteServer();

async function subscribe(receiver, rest = {}) {
  const webhook = await server.ok("POST", "/v1/webhooks", { url: `${receiver.url}/hook?a=1`, ...rest });
  const path = `/v1/webhooks/${webhook.id}`;
  onTestFinished(() => server.ok("DELETE", path));
  const log = (expected) =>
    vi.waitFor(async () => {
      const { items } = await server.ok("GET", `${path}/deliveries`);
      expect(items).toMatchObject(expected);
      return items;
    }, 10_000);
  return { ...webhook, path, log };
}

test("a call's events arrive signed, for the SDK and for the standard's own library", async () => {
  const receiver = await loopbackApi();
  const { secret, path, log } = await subscribe(receiver);
  const stranger = await loopbackApi();
  await server.ok("POST", "/v1/webhooks", { url: stranger.url }, { key: await server.createWorkspace() });
  const tool = await workspace.tool([set("tried", "é"), { kind: "fail", config: { message: "No." } }]);
  const call = await workspace.call({ tools: [tool.ref] }, { contact_key: "mei" });
  await Promise.all([1, 2].map(() => call.run(tool, {}, { tool_call_id: "tc" })));
  await Promise.all([call.end(), call.end()]);

  await log(
    ["call.ended", "contact.updated", "run.failed", "call.started"].map((type) => ({
      status: "delivered",
      due_at: null,
      event: { type },
    })),
  );
  const events = await Promise.all(
    receiver.requests.map(({ text, headers }) => verifyWebhook({ body: text, headers, secret })),
  );
  expect(Object.fromEntries(events.map(({ type, data }) => [type, data]))).toMatchObject({
    "call.started": { call_id: call.id, contact_key: "mei", channel: "external" },
    "run.failed": { tool_name: tool.name, error: "No.", error_type: "refused" },
    "contact.updated": { userdata: { tried: "é" }, changes: [{ key: "tried", origin: "tool" }] },
    "call.ended": { close_reason: "ended_by_api", userdata: { tried: "é" } },
  });
  const [{ text, headers, url }] = receiver.requests;
  expect(new Webhook(secret).verify(text, headers)).toEqual(events[0]);
  expect({ url, toStranger: stranger.connections }).toEqual({ url: "/hook?a=1", toStranger: 0 });
  expect(JSON.stringify(await server.ok("GET", path))).not.toContain(secret);
});

test("the SDK refuses another body, another secret and an old timestamp", async () => {
  const secret = `whsec_${btoa("a".repeat(32))}`;
  const signed = (at) => ({
    secret,
    body: "{}",
    headers: new Headers({
      "webhook-id": "e",
      "webhook-timestamp": String(Math.floor(at / 1000)),
      "webhook-signature": `v2,x ${new Webhook(secret).sign("e", new Date(at), "{}")}`,
    }),
  });
  const good = signed(Date.now());
  expect(await verifyWebhook(good)).toEqual({});
  for (const bad of [
    { ...good, body: "{ }" },
    { ...good, secret: btoa("b") },
    { ...good, headers: {} },
    signed(Date.now() - 600_000),
  ]) {
    await expect(verifyWebhook(bad)).rejects.toMatchObject({ code: "INVALID_SIGNATURE" });
  }
});

test("a failed delivery is tried again with back-off, given up, and redelivered under its id", async () => {
  let status = 500;
  const receiver = await loopbackApi((_, response) => void response.writeHead(status).end());
  const { id, path, log } = await subscribe(receiver, { events: ["contact.updated"] });
  await server.ok("PATCH", "/v1/contacts/bo", { set: { a: 1 } });
  const [first] = await log([{ status: "pending", attempts: [{ status: 500 }] }]);
  expect(first.due_at > first.attempts[0].at).toBe(true);
  await server.database.query(
    "UPDATE webhook_deliveries SET due_at = 'epoch', failures = 8 WHERE webhook_id = $1",
    [id],
  );
  await log([{ status: "failed", due_at: null }]);
  status = 204;
  await server.ok("POST", `${path}/deliveries/${first.id}/redeliver`);
  await log([{ status: "delivered" }]);
  expect(new Set(receiver.requests.map(({ headers }) => headers["webhook-id"]))).toEqual(new Set([first.id]));
});

test.each([
  { slow: 500, quick: 200, status: "delivered" },
  { slow: 200, quick: 500, status: "pending" },
])(
  "an event that is sent again during a try logs both, and the newer decides: %j",
  async ({ slow, quick, status }) => {
    const held = gate();
    const receiver = await loopbackApi(async (_, response) => {
      const isFirst = receiver.requests.length === 1;
      if (isFirst) await held.opened;
      response.writeHead(isFirst ? slow : quick).end();
    });
    const { path, log } = await subscribe(receiver, { events: ["contact.updated"] });
    await server.ok("PATCH", "/v1/contacts/di", { set: { status } });
    const { headers } = await receiver.nextRequest();
    const delivery = `${path}/deliveries/${String(headers["webhook-id"])}`;
    await server.ok("POST", `${delivery}/redeliver`);
    await log([{ status, attempts: [{ status: quick }] }]);
    held.open();
    const [listed] = await log([{ status, attempts: [{ status: slow }, { status: quick }] }]);
    expect(await server.ok("GET", delivery)).toEqual(listed);
  },
);

test("the log keeps an event's latest 20 tries", async () => {
  const { id, path, log } = await subscribe(await loopbackApi(), { events: ["contact.updated"] });
  await server.ok("PATCH", "/v1/contacts/ed", { set: { a: 1 } });
  const [first] = await log([{ status: "delivered" }]);
  const earlier = Array.from({ length: 20 }, (_, index) => ({ ...first.attempts[0], status: 500 + index }));
  await server.database.query("UPDATE webhook_deliveries SET attempts = $2 WHERE webhook_id = $1", [
    id,
    JSON.stringify(earlier),
  ]);
  await server.ok("POST", `${path}/deliveries/${first.id}/redeliver`);
  await log([{ attempts: [...earlier.slice(1), { status: 200 }] }]);
});

test("a user and password in the URL are sent as Basic authentication", async () => {
  const receiver = await loopbackApi();
  await subscribe(receiver, { url: receiver.url.replace("//", "//clinic:p%40ss%zz@") });
  await server.ok("PATCH", "/v1/contacts/flo", { set: { a: 1 } });
  expect((await receiver.nextRequest()).headers.authorization).toBe(`Basic ${btoa("clinic:p@ss%zz")}`);
});

test("events wait while a webhook is off, also over a restart, and pass the guard", async () => {
  const [receiver, closed] = [await loopbackApi(), await loopbackApi({}, { host: "127.0.0.2" })];
  const [off, guarded] = [await subscribe(receiver, { enabled: false }), await subscribe(closed)];
  await server.ok("PATCH", "/v1/contacts/cy", { set: { a: 1 } });
  await vi.waitFor(
    async () =>
      expect((await guarded.log([{}]))[0].attempts[0].error).toMatch(/is not allowed.*PATCHBAY_EGRESS_ALLOW/),
    10_000,
  );
  await server.restart();
  expect({ received: receiver.requests.length, toClosed: closed.connections }).toEqual({
    received: 0,
    toClosed: 0,
  });
  await server.ok("PATCH", off.path, { enabled: true });
  expect((await receiver.nextRequest()).json().data.contact_key).toBe("cy");
});

test("a background step that fails, and a model that does, each have an event", async () => {
  const { log } = await subscribe(await loopbackApi(), { events: ["run.failed", "model.failed"] });
  const broken = await loopbackApi((_, response) => void response.writeHead(400).end());
  const tool = await workspace.tool([set("a", 1), post(broken.url, {}, { background_execution: true })]);
  const run = await (await workspace.call({ tools: [tool.ref] })).run(tool);
  const inBackground = {
    event: {
      type: "run.failed",
      data: { run_id: run.id, background_step: "1", error_type: "endpoint_error" },
    },
  };
  await log([inBackground]);

  const chat = await workspace.chat({
    model: { provider: "openai-compatible", name: "broken", base_url: broken.url },
  });
  await chat.send("Hi");
  await log([
    {
      event: {
        type: "model.failed",
        data: { call_id: chat.id, task: "reply", error: expect.stringContaining("status 400") },
      },
    },
    inBackground,
  ]);
});
