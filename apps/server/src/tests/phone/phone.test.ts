import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, post, publish, say, set } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { startCarrier } from "@patchbay/testing/start-carrier";
import { suiteServer } from "@patchbay/testing/suite-server";
import { replies } from "@patchbay/testing/test-workspace";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const { server, workspace } = await suiteServer();
const MAYA = "+15555550123";
const calling = ({ name }) => ({ toolCalls: [{ name }] });

async function line(steps, config = {}) {
  const [carrier, model] = [await startCarrier(), await scriptedModel(steps, { rest: "A summary." })];
  onTestFinished(() => carrier.close());
  const agent_id = await workspace.agent({ model: model.config, greeting: "Hi.", ...config });
  const number = await carrier.install(server, agent_id);
  const calls = async () => (await server.ok("GET", `/v1/calls?agent_id=${agent_id}`)).items;
  const ended = () =>
    vi.waitFor(async () => {
      const call = await server.ok("GET", `/v1/calls/${(await calls())[0].id}`);
      expect(call.status).toBe("ended");
      return call;
    }, 10_000);
  const place = (rest?) =>
    server.request("POST", "/v1/calls/outbound", { agent_id, to: MAYA, from: carrier.number, ...rest });
  return { carrier, model, number, calls, ended, place };
}

describe("inbound", () => {
  test("the contact is found by number, on_enter comes before the greeting, and a hang-up writes the record", async () => {
    const caller = "+15555550124";
    await server.ok("PATCH", `/v1/contacts/${encodeURIComponent(caller)}`, { set: { tier: "gold" } });
    const crm = await loopbackApi({ name: "Jonas" });
    const enter = await workspace.tool(
      [get(crm.url, { query: { phone: "{{system_vars.human_phone_number}}" } }, publish("name", "userdata"))],
      { silent: true },
    );
    const config = {
      on_enter: enter.ref,
      greeting: "Hi {{userdata.name}}, {{userdata.tier}}, {{system_vars.direction}}.",
      conversation: { context: "summary" },
    };
    const { carrier, model, ended } = await line(["Got it."], config);
    const call = await carrier.ring(caller);
    expect(await call.hear()).toBe("Hi Jonas, gold, inbound.");
    expect(crm.requests[0].url).toBe("/?phone=%2B15555550124");
    for (const digit of "42#") call.send({ type: "dtmf", digit });
    expect(await call.hear()).toBe("Got it.");
    expect(model.requests[0].messages.at(-1).text).toBe("[Keypad: 42#]");
    await call.hangUp();
    expect(await ended()).toMatchObject({
      channel: "phone",
      close_reason: "caller_hangup",
      contact_userdata: { tier: "gold", name: "Jonas" },
    });
  });

  test.each(["anonymous", "+266696687"])(
    "the withheld number %s gets a single-use key; a repeated webhook is one call",
    async (from) => {
      const { carrier, number, calls } = await line([]);
      const call = await carrier.ring(from);
      expect(await call.post(number.voice_url)).toContain("ConversationRelay");
      expect(await calls()).toMatchObject([{ contact_key: expect.stringMatching(/^anonymous_/) }]);
      await call.hangUp();
    },
  );

  test("an agent with a required var is refused a number, and gets it once the var has a default", async () => {
    const { number, model } = await line([]);
    const assign = async (branch) =>
      server.request("POST", "/v1/numbers", {
        number: number.number,
        account_id: number.account_id,
        agent_id: await workspace.agent({ model: model.config, vars: [{ name: "branch", ...branch }] }),
      });
    const refusal = await assign({ required: true });
    expect(refusal.status).toBe(400);
    expect(refusal.text).toContain("'branch'. An incoming call brings no vars: give it a default");
    expect((await assign({ required: true, default: "Northside" })).status).toBe(200);
  });

  test("an agent that answers a number cannot be published so that it could not", async () => {
    const { number } = await line([]);
    const agent = `/v1/agents/${number.agent_id}`;
    await server.ok("PATCH", agent, { config: { vars: [{ name: "branch", required: true }] } });
    expect((await server.request("POST", `${agent}/publish`)).body.issues).toMatchObject([
      { path: "config.vars", code: "cannot_answer", message: expect.stringContaining(number.number) },
      { path: "config.model", code: "cannot_answer" },
    ]);
    await server.ok("DELETE", `/v1/numbers/${number.id}`);
    expect(await server.ok("POST", `${agent}/publish`)).toMatchObject({ version: 2 });
  });

  test("a webhook or a socket that the account did not sign is refused", async () => {
    const { carrier, number, calls } = await line([]);
    const call = await carrier.ring(MAYA);
    const twiml = await call.post(number.voice_url);
    expect(
      (
        await fetch(number.voice_url, {
          method: "POST",
          body: new URLSearchParams({ CallSid: "CA1", From: MAYA }),
        })
      ).status,
    ).toBe(403);
    const forger = new call.constructor({ ...call.details, sid: "CA2", authToken: "another-token" });
    await forger.execute(twiml);
    await forger.until(() => forger.status === "completed");
    expect(forger.received).toMatchObject([]);
    expect(await calls()).toMatchObject([{ status: "active" }]);
    await call.hangUp();
  });

  test("after an interruption the history holds only what was played", async () => {
    const { carrier, model, ended } = await line(["We open at nine, and close at five.", "Sure."]);
    const call = await carrier.ring(MAYA);
    await call.hear();
    call.say("Hours?");
    await call.hear();
    call.send({
      type: "interrupt",
      utteranceUntilInterrupt: "we open at nine",
      durationUntilInterruptMs: 900,
    });
    call.say("Stop");
    await call.hear();
    expect(model.requests[1].messages.map(({ text }) => text)).toEqual([
      "Hi.",
      "Hours?",
      "We open at nine,",
      "Stop",
    ]);
    await call.hangUp();
    expect((await ended()).items[2]).toMatchObject({ text: "We open at nine,", interrupted: true });
  });

  test("say plays while the tree runs, and disable_interruptions holds", async () => {
    const answer = gate();
    const api = await loopbackApi(() => answer.opened.then(() => ({})));
    const book = await workspace.tool([say("One moment."), post(api.url)], { disable_interruptions: true });
    const { carrier, ended } = await line([calling(book), "Booked.", "Yes?"], {
      tools: [book.ref],
      greeting: "",
    });
    const call = await carrier.ring(MAYA);
    call.say("Book");
    expect(await call.hear()).toBe("One moment.");
    expect(call.received[0].interruptible).toBe(false);
    call.send({ type: "interrupt", utteranceUntilInterrupt: "One" });
    call.say("Hello?");
    await api.nextRequest();
    answer.open();
    expect(await call.hear()).toBe("Booked.");
    expect(await call.hear()).toBe("Yes?");
    await call.hangUp();
    expect(replies(await ended())).toEqual(["One moment.", "Booked.", "Yes?"]);
  });

  test("end_call, and an end through the API, hang up after the last line", async () => {
    const bye = await workspace.tool([say("Bye."), { kind: "end_call" }]);
    const { carrier, ended, calls } = await line([calling(bye)], { tools: [bye.ref] });
    const first = await carrier.ring(MAYA);
    await first.hear();
    first.say("That is all");
    await first.until(() => first.status === "completed");
    expect(await first.hear()).toBe("Bye.");
    expect((await ended()).close_reason).toBe("end_call");
    const second = await carrier.ring(MAYA);
    await second.hear();
    await server.ok("POST", `/v1/calls/${(await calls())[0].id}/end`);
    await second.until(() => second.status === "completed");
  });

  test("a dropped socket ends the call with that reason", async () => {
    const { carrier, ended } = await line([]);
    const call = await carrier.ring(MAYA);
    await call.hear();
    call.dropSocket();
    expect((await ended()).close_reason).toBe("connection_lost");
  });
});

describe("transfer", () => {
  async function transferring(on_failure) {
    const tool = await workspace.tool([
      { kind: "transfer", config: { destination: "+15555550199", ringing_timeout: 12, on_failure } },
    ]);
    const parts = await line([calling(tool), "Nobody answered."], { tools: [tool.ref] });
    const call = await parts.carrier.ring(MAYA);
    await call.hear();
    call.say("A person, please");
    await call.until(() => call.dialling);
    expect(call.dialling).toMatchObject({ "#text": "+15555550199", timeout: "12" });
    return { ...parts, call };
  }

  test.each([
    ["continue", "completed", "transferred"],
    ["end_call", "busy", "transfer_failed"],
  ])("with on_failure %s, %s ends the call as %s", async (onFailure, outcome, reason) => {
    const { call, ended } = await transferring(onFailure);
    await call.endTransfer(outcome);
    expect(call.status).toBe("completed");
    expect((await ended()).close_reason).toEqual(reason);
  });

  test("one that fails comes back to the agent, with no second greeting", async () => {
    const { call, model } = await transferring("continue");
    await call.endTransfer("no-answer");
    expect(await call.hear()).toBe("Nobody answered.");
    expect(model.requests[1].messages.at(-1).text).toMatch("no-answer");
    await call.hangUp();
  });
});

describe("outbound", () => {
  test("a call is pending until it is answered, and greets from its seeded userdata", async () => {
    const { carrier, place, ended } = await line([], {
      greeting: "Hi {{userdata.name}}, {{system_vars.direction}}.",
    });
    const dialled = gate();
    carrier.onDial = (call, answer) => dialled.open({ call, answer });
    expect((await place({ userdata: { name: "Maya" } })).body).toMatchObject({
      status: "pending",
      contact_key: MAYA,
    });
    const { call, answer } = await dialled.opened;
    await answer();
    expect(await call.hear()).toBe("Hi Maya, outbound.");
    await call.hangUp();
    expect((await ended()).contact_userdata.name).toBe("Maya");
  });

  test.each([
    ["busy", "busy"],
    ["no-answer", "no_answer"],
  ])("%s ends it as %s, and no hook runs", async (status, reason) => {
    const { ref } = await workspace.tool([set("ran", true)]);
    const { carrier, place, ended } = await line([], { on_enter: ref, on_exit: ref });
    await place();
    await carrier.placed[0].finish(status);
    expect(await ended()).toMatchObject({ close_reason: reason, runs: [] });
  });

  test("a refusal is a 400 with the carrier's words; an unclear answer is not dialled again", async () => {
    const { carrier, place, ended } = await line([]);
    carrier.onDial = () => 400;
    expect((await place()).text).toMatch("Refused by the stand-in");
    expect((await ended()).close_reason).toBe("failed");
    carrier.onDial = () => 502;
    expect((await place()).body.status).toBe("pending");
    expect(carrier.placed).toHaveLength(2);
    expect((await place({ from: "+15555550198" })).text).toContain("not one of the workspace's numbers");
  });
});
