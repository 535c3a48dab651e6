import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, post, publish } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { startServerProcess } from "@patchbay/testing/server-process";
import { replies, TestWorkspace } from "@patchbay/testing/test-workspace";
import { expect, onTestFinished, test } from "vitest";

test("after kill -9, what was acknowledged is there and what was cut off is not sent again", async () => {
  const server = await startServerProcess();
  onTestFinished(() => server.close());
  const workspace = new TestWorkspace(server);
  const [quick, stuck] = [await loopbackApi({ ref: "B-1" }), await loopbackApi(() => undefined)];
  const book = await workspace.tool([post(quick.url, {}, publish("ref", "userdata"))]);
  const refund = await workspace.tool([post(stuck.url)], { once: true });
  const model = await scriptedModel(["Noted.", { toolCalls: [{ name: refund.name }] }, "Let me check."]);
  const call = await workspace.call({ tools: [book.ref, refund.ref] });
  const chat = await workspace.chat({ tools: [refund.ref], model: model.config });

  const booked = await call.run(book, {}, { tool_call_id: "book" });
  await chat.send("I am Mei");
  const cutOff = Promise.allSettled([
    call.run(refund, {}, { tool_call_id: "refund" }),
    chat.send("Refund me", { message_id: "m" }),
  ]);
  await Promise.all([stuck.nextRequest(), stuck.nextRequest()]);
  await server.crash();
  await cutOff;

  const unknown = { ok: false, llm_response: expect.stringContaining("the outcome is unknown") };
  expect(await call.run(book, {}, { tool_call_id: "book" })).toEqual(booked);
  expect(await call.run(refund, {}, { tool_call_id: "refund" })).toMatchObject(unknown);
  expect(await call.run(refund, {}, { tool_call_id: "another" })).toMatchObject(unknown);
  expect((await call.end()).contact_userdata).toEqual({ ref: "B-1" });

  expect((await chat.send("Refund me", { message_id: "m" })).status).toBe("error");
  expect(replies(await chat.send("Well?"))).toEqual(["Let me check."]);
  expect(model.requests[2].messages.map(({ text }) => text)).toEqual([
    "I am Mei",
    "Noted.",
    "Refund me",
    "",
    unknown.llm_response,
    "Well?",
  ]);
  expect(quick.requests).toHaveLength(1);
  expect(stuck.requests).toHaveLength(2);
}, 120_000);

test("a run and a background step that kill -9 cut off are each reported", async () => {
  const server = await startServerProcess();
  onTestFinished(() => server.close());
  const workspace = new TestWorkspace(server);
  const [receiver, stuck] = [await loopbackApi(), await loopbackApi(() => undefined)];
  await server.ok("POST", "/v1/webhooks", { url: receiver.url, events: ["run.failed"] });
  const [book, notify] = [
    await workspace.tool([post(stuck.url)]),
    await workspace.tool([post(stuck.url, {}, { background_execution: true })]),
  ];
  const call = await workspace.call({ tools: [book.ref, notify.ref] });
  const { id } = await call.run(notify);
  const cutOff = call.run(book).catch(() => {});
  await Promise.all([stuck.nextRequest(), stuck.nextRequest()]);
  await server.crash();
  await cutOff;

  const events = await Promise.all([receiver.nextRequest(), receiver.nextRequest()]);
  const error = expect.stringContaining("the outcome is unknown");
  expect(
    Object.fromEntries(events.map((event) => [event.json().data.tool_name, event.json().data])),
  ).toMatchObject({
    [book.name]: { call_id: call.id, error, error_type: "platform" },
    [notify.name]: { run_id: id, error, background_step: "0" },
  });
  expect((await server.ok("GET", `/v1/runs/${id}`)).steps).toMatchObject([{ status: "failed", error }]);
}, 120_000);

test("a once tool that kill -9 cut off before its write runs when it is asked again", async () => {
  const server = await startServerProcess();
  onTestFinished(() => server.close());
  const workspace = new TestWorkspace(server);
  const bank = await loopbackApi(() => (bank.requests.length === 1 ? undefined : {}));
  const pay = await workspace.tool([get(bank.url), post(bank.url)], { once: true });
  const call = await workspace.call({ tools: [pay.ref] });
  const cutOff = call.run(pay).catch(() => {});
  await bank.nextRequest();
  await server.crash();
  await cutOff;
  expect(await call.run(pay)).toMatchObject({ ok: true, repeat_of: null });
}, 120_000);

test("a once tool that kill -9 cut off during its write is not sent again when it is asked again", async () => {
  const server = await startServerProcess();
  onTestFinished(() => server.close());
  const workspace = new TestWorkspace(server);
  const bank = await loopbackApi(() => (bank.requests.length === 1 ? undefined : {}));
  const pay = await workspace.tool([post(bank.url)], { once: true });
  const call = await workspace.call({ tools: [pay.ref] });
  const cutOff = call.run(pay).catch(() => {});
  await bank.nextRequest();
  await server.crash();
  await cutOff;
  expect(await call.run(pay)).toMatchObject({ ok: false, repeat_of: expect.any(String) });
  expect(bank.requests).toHaveLength(1);
}, 120_000);
