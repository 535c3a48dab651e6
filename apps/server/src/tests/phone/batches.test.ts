import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { startServerProcess } from "@patchbay/testing/server-process";
import { startCarrier } from "@patchbay/testing/start-carrier";
import { suiteServer } from "@patchbay/testing/suite-server";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { expect, onTestFinished, test, vi } from "vitest";

const { server } = await suiteServer();
const people = (count) =>
  Array.from({ length: count }, (_, index) => ({ to: `+1555555${String(1000 + index)}` }));
const dialled = (carrier) => carrier.placed.map(({ details }) => details.to);

async function prepare(client = server) {
  const carrier = await startCarrier();
  onTestFinished(() => carrier.close());
  const model = { provider: "openai-compatible", name: "unused", base_url: (await loopbackApi()).url };
  const agent_id = await new TestWorkspace(client).agent({ model, greeting: "Hi {{userdata.name}}." });
  await carrier.install(client, null);
  const create = (body) =>
    client.request("POST", "/v1/calls/batches", { agent_id, from: carrier.number, ...body });
  const start = async (body) => `/v1/calls/batches/${(await create(body)).body.id}`;
  const reaches = (path, state, timeout = 20_000) =>
    vi.waitFor(
      async () => {
        const batch = await client.ok("GET", path);
        expect(batch).toMatchObject(state);
        return batch;
      },
      { timeout, interval: 100 },
    );
  return { carrier, create, start, reaches };
}

test("a CSV is called, the unanswered are tried again, and the results are safe in a spreadsheet", async () => {
  const { carrier, start, reaches } = await prepare();
  const receiver = await loopbackApi();
  const webhook = await server.ok("POST", "/v1/webhooks", { url: receiver.url, events: ["batch.completed"] });
  onTestFinished(() => server.ok("DELETE", `/v1/webhooks/${webhook.id}`));
  const heard = [];
  carrier.onDial = (call, answer) => {
    if (call.details.to.endsWith("3")) return 400;
    if (call.details.to.endsWith("2")) void call.finish("no-answer");
    else void answer().then(async () => (heard.push(await call.hear()), call.hangUp()));
  };
  const csv = "Name;Phone;ZIP\n=cmd();07700 900001;02138\nBo;+44 7700 900002;\nCy;07700900003;";
  const path = await start({ csv, default_country: "GB", max_attempts: 2, retry_after: 0 });
  await reaches(path, {
    status: "completed",
    total: 3,
    waiting: 0,
    outcomes: { completed: 1, no_answer: 1, failed: 1 },
  });
  expect(heard).toEqual(["Hi =cmd()."]);
  expect(dialled(carrier).sort()).toEqual([
    "+447700900001",
    "+447700900002",
    "+447700900002",
    "+447700900003",
  ]);
  expect((await receiver.nextRequest()).json().data).toMatchObject({ total: 3, outcomes: { failed: 1 } });
  const { text } = await server.request("GET", `${path}/results`, undefined, {
    headers: { accept: "text/csv" },
  });
  expect(
    text
      .replace(/call_\w{32}/g, "ID")
      .split("\r\n")
      .slice(0, 3),
  ).toEqual([
    "to;contact_key;status;attempts;call_id;summary;name;zip",
    "'+447700900001;'+447700900001;completed;1;ID;;'=cmd();'02138",
    "'+447700900002;'+447700900002;no_answer;2;ID;;Bo;",
  ]);
});

test("a bad row is reported, and nobody is dialled", async () => {
  const { carrier, create } = await prepare();
  const { status, body } = await create({ csv: "phone\n+447700900001\n4.47E+11" });
  expect(status).toBe(400);
  expect(body.issues).toMatchObject([{ path: "row 3", message: expect.stringContaining("spreadsheet") }]);
  expect(carrier.placed).toMatchObject([]);
  expect((await create({ recipients: [{ to: "+447700900001", userdata: { n: 1 } }] })).status).toBe(400);
});

test("concurrency holds; pause, resume and cancel let calls under way finish; an erased person is skipped", async () => {
  const { carrier, start, reaches } = await prepare();
  const recipients = people(6);
  const path = await start({ recipients, concurrency: 2 });
  await vi.waitFor(() => expect(carrier.placed.length).toBe(2), 10_000);
  await server.ok("POST", `${path}/pause`);
  await server.ok("DELETE", `/v1/contacts/${encodeURIComponent(recipients[2].to)}`);
  await Promise.all(carrier.placed.map((call) => call.finish("busy")));
  await reaches(path, { status: "paused", waiting: 3, calling: 0, outcomes: { busy: 2 } });
  await server.ok("POST", `${path}/resume`);
  await vi.waitFor(() => expect(carrier.placed.length).toBe(4), 10_000);
  await server.ok("POST", `${path}/cancel`);
  await Promise.all(carrier.placed.slice(2).map((call) => call.finish("busy")));
  await reaches(path, { status: "cancelled", waiting: 0, calling: 0, outcomes: { busy: 4, cancelled: 2 } });
  expect((await server.ok("GET", `${path}/recipients`)).items.map(({ status }) => status)).toEqual([
    "busy",
    "busy",
    "cancelled",
    "busy",
    "busy",
    "cancelled",
  ]);
  expect(dialled(carrier).includes(recipients[2].to)).toBe(false);
  expect((await server.request("POST", `${path}/resume`)).status).toBe(409);
});

test.each([
  ["ended", "unknown", ({ call_id }) => server.ok("POST", `/v1/calls/${call_id}/end`, {})],
  ["erased", "cancelled", ({ to }) => server.ok("DELETE", `/v1/contacts/${encodeURIComponent(to)}`)],
])("a call that is %s while it rings is %s, and hangs up on whoever picks up", async (_, outcome, stop) => {
  const { carrier, start, reaches } = await prepare();
  const ringing = new Promise((resolve) => (carrier.onDial = (call, answer) => resolve({ call, answer })));
  const path = await start({ recipients: [{ to: "+15555552000" }] });
  const { call, answer } = await ringing;
  await stop((await server.ok("GET", `${path}/recipients`)).items[0]);
  await answer();
  await vi.waitFor(() => expect(call.status).toBe("completed"), 5000);
  expect(call.received.filter(({ type }) => type === "text")).toEqual([]);
  await reaches(path, { status: "completed", outcomes: { [outcome]: 1 } });
});

test("a fault of the account pauses the batch, and uses up nobody's attempt", async () => {
  const { carrier, start, reaches } = await prepare();
  carrier.onDial = () => 401;
  const path = await start({ recipients: people(3), concurrency: 1 });
  await reaches(path, { status: "paused", error: expect.stringContaining("401"), waiting: 3 });
  carrier.onDial = (call) => void call.finish("busy");
  await server.ok("POST", `${path}/resume`);
  await reaches(path, { status: "completed" });
  expect((await server.ok("GET", `${path}/recipients`)).items.map(({ attempts }) => attempts)).toEqual([
    1, 1, 1,
  ]);
});

test("outside its calling hours a batch waits", async () => {
  const { carrier, start, reaches } = await prepare();
  carrier.onDial = (call) => void call.finish("busy");
  const inThreeDays = new Date(Date.now() + 3 * 86_400_000).toUTCString().slice(0, 3).toLowerCase();
  const hours = { timezone: "UTC", start: "00:00", end: "24:00" };
  const closed = await start({ recipients: people(1), calling_hours: { ...hours, days: [inThreeDays] } });
  await reaches(await start({ recipients: people(2).slice(1), calling_hours: hours }), {
    status: "completed",
  });
  expect(await server.ok("GET", closed)).toMatchObject({ status: "running", waiting: 1 });
  expect(carrier.placed).toHaveLength(1);
});

test("a batch of 1,000 survives kill -9: no attempt twice, and every outcome recorded", async () => {
  // The carrier keeps reporting to the same address.
  const probe = await loopbackApi();
  await probe.close();
  const crashing = await startServerProcess({ PATCHBAY_PORT: String(probe.port) });
  onTestFinished(() => crashing.close());
  const { carrier, start, reaches } = await prepare(crashing);
  const crashes = [gate(), gate()];
  let restarted = Promise.resolve();
  carrier.onDial = async (call, answer) => {
    const count = carrier.placed.length;
    // The server dies after this request has arrived, and before it has its answer.
    if (count === 300 || count === 700) {
      await (restarted = restarted.then(async () => {
        await crashing.crash();
      }));
      return crashes[count === 300 ? 0 : 1].open();
    }
    void (count % 10 === 0 ? answer().then(() => call.hangUp()) : call.finish("no-answer"));
  };
  const path = await start({ recipients: people(1000), concurrency: 50 });
  await Promise.all(crashes.map(({ opened }) => opened));
  const { outcomes } = await reaches(path, { status: "completed", waiting: 0, calling: 0 }, 200_000);

  expect(new Set(dialled(carrier)).size).toBe(carrier.placed.length);
  expect(outcomes.completed + outcomes.no_answer + outcomes.unknown).toBe(1000);
  expect(outcomes.unknown).toBeGreaterThanOrEqual(2);
  // Whoever was not dialled is among the unknown.
  expect(carrier.placed.length).toBeGreaterThanOrEqual(1000 - outcomes.unknown);
}, 400_000);

test.each(["no-answer", "completed"])(
  "a second attempt that ends as %s does not undo an opt-out made in between",
  async (last) => {
    const { carrier, start, reaches } = await prepare();
    const contact_key = `opts-out-${last}`;
    const contact = `/v1/contacts/${contact_key}`;
    carrier.onDial = (call, answer) => {
      if (carrier.placed.length > 1)
        return void (last === "completed"
          ? answer()
              .then(() => call.hear())
              .then(() => call.hangUp())
          : call.finish(last));
      void server.ok("PATCH", contact, { set: { consent: "no" } }).then(() => call.finish("no-answer"));
    };
    const recipients = [{ to: "+15555550177", contact_key, userdata: { consent: "yes", name: "Mei" } }];
    await reaches(await start({ recipients, max_attempts: 2, retry_after: 0 }), { status: "completed" });
    expect((await server.ok("GET", contact)).userdata).toEqual({
      consent: "no",
      ...(last === "completed" && { name: "Mei" }),
    });
  },
);

test("the results are separated as the list was, and each count leads to its recipients", async () => {
  const { carrier, start, reaches } = await prepare();
  carrier.onDial = (call) => void call.finish(call.details.to.endsWith("2") ? "no-answer" : "busy");
  const path = await start({ csv: "phone;name\n+15555550101;Ng, Al\n+15555550102;Bo\n+15555550103;Cy\n" });
  await reaches(path, { status: "completed", delimiter: ";", outcomes: { busy: 2, no_answer: 1 } });
  expect((await server.ok("GET", `${path}/results`)).csv).toMatch(
    /^\uFEFFto;contact_key;.*\r\n.*;busy;1;.*;"Ng, Al"\r\n/,
  );
  expect((await server.ok("GET", `${path}/results?delimiter=,`)).csv).toMatch(/^\uFEFFto,contact_key,/);

  const first = await server.ok("GET", `${path}/recipients?status=busy&limit=1`);
  expect(first.items).toMatchObject([{ position: 1 }]);
  expect(
    await server.ok("GET", `${path}/recipients?status=busy&limit=1&cursor=${first.next_cursor}`),
  ).toMatchObject({
    items: [{ position: 3 }],
    next_cursor: null,
  });
  expect((await server.ok("GET", `${path}/recipients?status=waiting`)).items).toEqual([]);
});

test("an erased person is cancelled at once in a batch that is waiting", async () => {
  const { carrier, start, reaches } = await prepare();
  carrier.onDial = () => 401;
  const path = await start({ recipients: [{ to: "+15555550161" }, { to: "+15555550162" }], concurrency: 1 });
  await reaches(path, { status: "paused", waiting: 2 });
  await server.ok("DELETE", "/v1/contacts/%2B15555550162");
  expect(await server.ok("GET", path)).toMatchObject({ waiting: 1, outcomes: { cancelled: 1 } });
  expect((await server.ok("GET", `${path}/recipients?status=cancelled`)).items).toMatchObject([
    { position: 2, to: "" },
  ]);
});
