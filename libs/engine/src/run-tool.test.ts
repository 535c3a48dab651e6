import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, post, publish, said, say, set } from "@patchbay/testing/operations";
import { expect, onTestFinished, test, vi } from "vitest";
import { readClock } from "./index.ts";
import { answering, KEY, responses, run, start } from "./run-tool.test-helper.ts";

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
  expect({ userdata: trace.userdata, tooldata: trace.tooldata }).toEqual({
    userdata: { b: null },
    tooldata: { id: 3, c: 0 },
  });
  expect(trace.hint).toBe("The result has a, list, list.0, list.0.id. Did you mean 'list.0.id'?");
});

test("a bag past its limit fails the operation, which then publishes nothing", async () => {
  const api = await loopbackApi({ big: "x".repeat(300_000), small: 1 });
  const fields = [
    { path: "small", store: "tooldata" },
    { path: "big", store: "userdata" },
  ];
  const trace = await run([get(api.url, {}, { publish_fields: fields })]);
  expect({ error: trace.error, tooldata: trace.tooldata }).toEqual({
    error: expect.stringContaining("256 KiB"),
    tooldata: {},
  });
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
  expect(deep).toMatchObject({ error_type: "endpoint_error", error: expect.stringContaining("64 levels") });
});

test("after a failure the model hears what succeeded, and a silent operation's answer stays hidden", async () => {
  const [booking, sms] = [await loopbackApi(), await answering(400, "private detail")];
  const trace = await run([post(`${booking.url}/book?x=1`), post(sms.url, {}, { silent: true })]);
  expect(trace.llm_response).toBe(
    `The tool 't' failed: HTTP request failed with status 400\nAlready succeeded, and must not be repeated by mistake: POST ${booking.url}/book.`,
  );
  expect(trace.acted).toBe(true);
});

test("an unanswered request is an unknown outcome, also when it is let through", async () => {
  const api = await loopbackApi((_, response) => void response.destroy());
  const trace = await run([post(api.url, {}, { on_error: "continue" })]);
  expect({ ok: trace.ok, acted: trace.acted, error: responses(trace)[0].error }).toEqual({
    ok: true,
    acted: true,
    error: expect.stringContaining("the outcome is unknown"),
  });
});

test("a request that was never sent is a known failure", async () => {
  const api = await loopbackApi();
  await api.close();
  const trace = await run([post(api.url)]);
  expect({
    error_type: trace.error_type,
    acted: trace.acted,
    saysUnknown: trace.llm_response.includes("unknown"),
  }).toEqual({ error_type: "endpoint_unreachable", acted: false, saysUnknown: false });
});

test("a background operation has the values of its start, and shows no secret while it runs", async () => {
  const api = await loopbackApi();
  const background = post(
    api.url,
    { body: ["{{tooldata.n}}", "{{secrets.KEY}}"] },
    { background_execution: true },
  );
  const { trace, finalSteps } = await start([set("n", 1, "tooldata"), background, set("n", 2, "tooldata")]);
  expect({
    status: trace.steps[1].status,
    llm_response: trace.llm_response,
    showsKey: JSON.stringify(trace).includes(KEY),
  }).toEqual({ status: "running", llm_response: null, showsKey: false });
  expect({ status: (await finalSteps)[1].status, body: api.requests[0].json() }).toEqual({
    status: "ok",
    body: [1, KEY],
  });
});

test("the page's handler is simulated, and the tree goes on with defaults", async () => {
  const rpc = {
    kind: "frontend_rpc",
    config: { method: "pick", payload: { n: "{{vars.n}}" } },
    ...publish("slot", "tooldata", { default: "any" }),
  };
  const trace = await run([rpc, say("{{tooldata.slot}}")], { vars: { n: "2" } });
  expect({ output: trace.outputs[0], said: said(trace) }).toEqual({
    output: { kind: "frontend_rpc", method: "pick", payload: { n: "2" }, timeout: 5 },
    said: ["any"],
  });
});

test("a run ends at its limit of 150 s, whatever on_error says", async () => {
  const now = performance.now.bind(performance);
  const api = await loopbackApi(
    () => (vi.spyOn(performance, "now").mockImplementation(() => now() + 151_000), {}),
  );
  onTestFinished(() => void vi.restoreAllMocks());
  const trace = await run([get(api.url, {}, { on_error: "continue" }), get(api.url)]);
  expect({ error_type: trace.error_type, error: trace.error, sent: api.requests.length }).toEqual({
    error_type: "timeout",
    error: expect.stringContaining("150 seconds"),
    sent: 1,
  });
});

test("the clock is in the agent's time zone", () => {
  const at = new Date("2027-01-04T13:56:07Z");
  expect(readClock(at, "Asia/Kolkata")).toEqual({
    now: "2027-01-04T19:26:07+05:30",
    date: "Monday, 4 January 2027",
    time: "7:26 PM",
  });
  expect({ utc: readClock(at, "UTC").now, stJohns: readClock(at, "America/St_Johns").now }).toEqual({
    utc: "2027-01-04T13:56:07+00:00",
    stJohns: "2027-01-04T10:26:07-03:30",
  });
});

test("set_variable writes nothing for a missing token, and a null that is written out", async () => {
  const trace = await run([set("a", "{{args.gone}}"), set("b", null)], { userdata: { a: 1, b: 2 } });
  expect(trace.userdata).toEqual({ a: 1, b: null });
});

test("set_variable writes nothing for several missing tokens, and does not hide a missing one from a request", async () => {
  const api = await loopbackApi();
  const trace = await run(
    [
      set("name", "{{args.first}} {{args.last}}"),
      set("q", "email:{{userdata.email}}", "tooldata"),
      set("copy", "{{tooldata.q}}", "tooldata"),
      get(`${api.url}/?q={{tooldata.copy}}`),
    ],
    { userdata: { name: "Ann Lee" } },
  );
  expect(trace).toMatchObject({
    userdata: { name: "Ann Lee" },
    error: expect.stringContaining("needs {{userdata.email}}"),
  });
  expect(api.requests).toEqual([]);
});
