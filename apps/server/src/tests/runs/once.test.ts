import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { code, get, post, publish, said, say, set } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { suiteServer } from "@patchbay/testing/suite-server";
import { describe, expect, test, vi } from "vitest";

const { server, workspace } = await suiteServer();

const once = (operations, rest = {}) => workspace.tool(operations, { once: true, ...rest });
const callWith = (tools, userdata = {}) =>
  workspace.call({ tools: tools.map(({ ref }) => ref) }, { userdata });
const when = (left, right, then, otherwise = []) => ({
  kind: "if",
  config: { left, op: "eq", right },
  then,
  else: otherwise,
});
const paths = ({ requests }) => requests.map(({ url }) => url);
/** New for each run, as a clock is, so that no two requests are equal byte for byte. */
const at = "{{system_vars.run_id}}";

describe("a repeat", () => {
  test("gets the first result, and says so to the program and to the model", async () => {
    const clinic = await loopbackApi({ ref: "B-1" });
    const book = await once([post(clinic.url)]);
    const call = await callWith([book]);
    const [first, second] = [await call.run(book), await call.run(book)];
    expect(first.repeat_of).toBeNull();
    expect(second).toMatchObject({ ok: true, repeat_of: first.id });
    expect(JSON.parse(second.llm_response)).toEqual({
      repeat: expect.stringContaining("nothing new was done"),
      responses: [{ operation: "http", response: { ref: "B-1" } }],
    });
    expect(clinic.requests).toHaveLength(1);
  });

  test("is one despite a spoken key, a tested key, an undeclared or unsent argument, and a clock", async () => {
    const bank = await loopbackApi();
    const pay = await once([
      {
        kind: "if",
        config: { left: "{{userdata.balance}}", op: "gt", right: 0 },
        then: [post(bank.url, { body: { amount: "{{args.amount}}", at } })],
      },
      say("Thanks {{userdata.name?}}, for {{args.reason}}"),
    ]);
    const call = await callWith([pay], { balance: 20 });
    const first = await call.run(pay, { amount: 5 });
    const repeats = [
      await call.run(pay, { amount: 5, undeclared: 1 }),
      await call.run(pay, { amount: 5, reason: "lunch" }),
    ];
    for (const change of [{ name: "Mei" }, { balance: 15 }]) {
      await call.patch({ set: change });
      repeats.push(await call.run(pay, { amount: 5 }));
    }
    expect(repeats.map(({ repeat_of }) => repeat_of)).toEqual(Array(4).fill(first.id));
    await call.run(pay, { amount: 6 });
    expect(bank.requests.map((request) => request.json().amount)).toEqual([5, 6]);
  });

  test("is one if a script that takes all of userdata would send the same bytes, though it catches errors", async () => {
    const bank = await loopbackApi();
    const script = `export default async (input) => {
      const all = { ...input.userdata };
      await fetch("${bank.url}", { method: "POST", body: all.order }).catch(() => {});
    }`;
    const pay = await once([code(script), set("paid", true)]);
    const call = await callWith([pay], { order: "A" });
    const first = await call.run(pay);
    await call.patch({ set: { name: "Mei" } });
    expect(await call.run(pay)).toMatchObject({ ok: true, repeat_of: first.id });
    await call.patch({ set: { order: "B" } });
    await call.run(pay);
    expect(bank.requests.map(({ text }) => text)).toEqual(["A", "B"]);
  });

  test.each([false, true])(
    "is one if a lookup leads other arguments to the same write (in the background: %s)",
    async (background_execution) => {
      const shop = await loopbackApi({ id: 7 });
      const refund = await once([
        get(`${shop.url}/{{args.name}}`, {}, publish("id")),
        post(
          `${shop.url}/refund/{{tooldata.id}}`,
          { headers: { "Idempotency-Key": at }, body: "{{system_vars.now}}" },
          { background_execution },
        ),
      ]);
      const call = await callWith([refund]);
      const runs = await Promise.all(["Bob", "bob", "BOB"].map((name) => call.run(refund, { name })));
      expect(runs.filter(({ ok, repeat_of }) => ok && repeat_of !== null)).toHaveLength(2);
      await vi.waitFor(() => expect(paths(shop).filter((path) => path === "/refund/7")).toHaveLength(1));
    },
  );

  test("is one by the values at the earlier run's end, and a second order is none", async () => {
    const shop = await loopbackApi();
    const refund = await once([
      post(shop.url, { body: { order: "{{userdata.order}}", at } }),
      set("order", null),
    ]);
    const call = await callWith([refund], { order: "A" });
    const first = await call.run(refund);
    expect((await call.run(refund)).repeat_of).toBe(first.id);
    await call.patch({ set: { order: "B" } });
    expect((await call.run(refund)).repeat_of).toBeNull();
    expect(shop.requests.map((request) => request.json().order)).toEqual(["A", "B"]);
  });

  test("is none for an order that was named while the first was under way", async () => {
    const answer = gate();
    const shop = await loopbackApi(() => answer.opened.then(() => ({})));
    const refund = await once([post(`${shop.url}/{{userdata.order}}`)]);
    const call = await callWith([refund], { order: "A" });
    const first = call.run(refund);
    await shop.nextRequest();
    await call.patch({ set: { order: "B" } });
    answer.open();
    await first;
    await call.run(refund);
    expect(paths(shop)).toEqual(["/A", "/B"]);
  });

  test("is none when userdata chooses another request, or another value for it", async () => {
    const shop = await loopbackApi();
    const order = await once([
      when("{{userdata.size}}", "large", [set("price", 20, "tooldata")], [set("price", 10, "tooldata")]),
      when(
        "{{userdata.plan}}",
        "gold",
        [post(`${shop.url}/gold/{{tooldata.price}}`)],
        [post(`${shop.url}/basic/{{tooldata.price}}`)],
      ),
    ]);
    const call = await callWith([order]);
    for (const change of [{}, { plan: "gold" }, { size: "large" }]) {
      await call.patch({ set: change });
      await call.run(order);
    }
    expect(paths(shop)).toEqual(["/basic/10", "/gold/10", "/gold/20"]);
  });

  test("is none for another payment that begins with the same sign-in", async () => {
    const bank = await loopbackApi({ session: "s" });
    const pay = await once([
      post(`${bank.url}/login`, {}, publish("session")),
      post(`${bank.url}/{{args.amount}}`, { headers: { "X-Session": "{{tooldata.session}}" } }),
    ]);
    const call = await callWith([pay]);
    for (const amount of [5, 6, 6]) expect((await call.run(pay, { amount })).ok).toBe(true);
    expect(paths(bank)).toEqual(["/login", "/5", "/login", "/6"]);
  });

  test("is one for a fixed charge whose receipt failed", async () => {
    const bank = await loopbackApi(({ url }, response) =>
      url === "/charge" ? { id: 1 } : void response.writeHead(422).end(),
    );
    const charge = await once([
      post(`${bank.url}/charge`, {}, publish("id")),
      post(`${bank.url}/receipt/{{tooldata.id}}/{{args.note}}`),
    ]);
    const call = await callWith([charge]);
    for (const note of ["a", "a", "b"]) await call.run(charge, { note });
    expect(paths(bank)).toEqual(["/charge", "/receipt/1/a"]);
  });

  test("is one for a script that posts its clock, whatever else it reads and is passed", async () => {
    const bank = await loopbackApi();
    const script = `export default async ({ args, userdata }) => {
      await fetch("${bank.url}", { method: "POST", body: JSON.stringify([args.amount, Date.now(), new Date()]) });
      return "Thanks " + userdata.name;
    }`;
    const pay = await once([code(script)]);
    const call = await callWith([pay]);
    const first = await call.run(pay, { amount: 5 });
    expect((await call.run(pay, { amount: 5, why: "lunch" })).repeat_of).toBe(first.id);
    await call.patch({ set: { name: "Mei" } });
    expect((await call.run(pay, { amount: 5 })).repeat_of).toBe(first.id);
  });

  test("is none for the order that a run began with, if that was changed before its write", async () => {
    const answer = gate();
    const shop = await loopbackApi(() => answer.opened.then(() => ({})));
    const refund = await once([get(`${shop.url}/wait`), post(`${shop.url}/{{userdata.order}}`)]);
    const call = await callWith([refund], { order: "A" });
    const first = call.run(refund);
    await shop.nextRequest();
    await call.patch({ set: { order: "B" } });
    answer.open();
    await first;
    await call.run(refund);
    await call.patch({ set: { order: "A" } });
    await call.run(refund);
    expect(paths(shop).filter((path) => path !== "/wait")).toEqual(["/B", "/A"]);
  });
});

describe("a run that wrote nothing", () => {
  test("is never replayed, whether it succeeded or was refused", async () => {
    const answers = [{ free: false }, { free: true }, 409, { free: true }, {}];
    const clinic = await loopbackApi((_, response) => {
      const answer = answers.shift();
      return typeof answer === "number" ? void response.writeHead(answer).end() : answer;
    });
    const book = await once([
      get(clinic.url, {}, publish("free")),
      when("{{tooldata.free}}", true, [post(clinic.url), say("Booked.")], [say("Taken.")]),
    ]);
    const call = await callWith([book]);
    const runs = [await call.run(book), await call.run(book), await call.run(book)];
    expect(runs.map(said)).toEqual([["Taken."], [], ["Booked."]]);
  });

  test("is one whose background write was refused", async () => {
    const bank = await loopbackApi((_, response) => void response.writeHead(402).end());
    const pay = await once([post(bank.url, {}, { background_execution: true })]);
    const call = await callWith([pay]);
    const { id } = await call.run(pay);
    await vi.waitFor(async () =>
      expect((await server.ok("GET", `/v1/runs/${id}`)).steps[0].status).toBe("failed"),
    );
    expect((await call.run(pay)).repeat_of).toBeNull();
  });

  test("is not one whose write may have acted", async () => {
    const gateway = await loopbackApi((_, response) => void response.writeHead(504).end());
    const pay = await once([post(gateway.url)]);
    const call = await callWith([pay]);
    const first = await call.run(pay);
    expect(await call.run(pay)).toMatchObject({
      ok: false,
      repeat_of: first.id,
      llm_response: expect.stringContaining("the outcome is unknown"),
    });
    expect(gateway.requests).toHaveLength(1);
  });
});

describe("a repeat whose old result may be false", () => {
  test("is held once after another write, names it, and then runs, also after a restart", async () => {
    const clinic = await loopbackApi();
    const book = await once([post(`${clinic.url}/book`), say("Booked.")]);
    const [cancel, look] = [
      await workspace.tool([post(`${clinic.url}/cancel`)]),
      await workspace.tool([get(`${clinic.url}/look`)]),
    ];
    const call = await callWith([book, cancel, look]);
    await call.run(book);
    await call.run(look);
    expect((await call.run(book)).ok).toBe(true);
    await call.run(cancel);
    expect(await call.run(book)).toMatchObject({
      ok: false,
      error_type: "refused",
      outputs: [],
      llm_response: expect.stringContaining(`'${cancel.name}' ran since`),
    });
    await server.restart();
    const again = await call.run(book);
    expect(again).toMatchObject({ ok: true, repeat_of: null });
    expect((await call.run(book)).repeat_of).toBe(again.id);
    expect(paths(clinic)).toEqual(["/book", "/look", "/cancel", "/book"]);
  });

  test("is held anew if yet another write runs before it is asked for again", async () => {
    const api = await loopbackApi();
    const [pay, note] = [
      await once([post(`${api.url}/pay`)]),
      await workspace.tool([post(`${api.url}/note`)]),
    ];
    const call = await callWith([pay, note]);
    for (const tool of [pay, note, pay, note, pay]) await call.run(tool);
    expect(paths(api)).toEqual(["/pay", "/note", "/note"]);
  });

  test("is not one after the hook that logs each message", async () => {
    const api = await loopbackApi();
    const [pay, log] = [
      await once([post(`${api.url}/pay`)]),
      await workspace.tool([post(`${api.url}/log`)], { silent: true }),
    ];
    const paying = { toolCalls: [{ name: pay.name }] };
    const model = await scriptedModel([paying, "Paid.", paying, "That is paid already."]);
    const chat = await workspace.chat({
      model: model.config,
      tools: [pay.ref],
      on_user_turn_completed: log.ref,
    });
    await chat.send("Pay");
    const { items } = await chat.send("Did you pay?");
    expect(items.find(({ type }) => type === "tool_result")).toMatchObject({ ok: true });
  });

  test("never gets an old failure, or an old success, for a write that it alone would send", async () => {
    const clinic = await loopbackApi(({ url }, response) =>
      url === "/book/9" ? void response.writeHead(409).end() : {},
    );
    const book = await once([
      post(`${clinic.url}/patient`),
      post(`${clinic.url}/book/{{args.slot}}`),
      when("{{args.mail}}", true, [post(`${clinic.url}/mail`)]),
    ]);
    const call = await callWith([book]);
    await call.run(book, { slot: 9 });
    for (const args of [{ slot: 10 }, { slot: 10, mail: true }]) {
      expect(await call.run(book, args)).toMatchObject({
        ok: false,
        repeat_of: null,
        error: expect.stringContaining(`POST ${clinic.url}/patient`),
      });
      expect(await call.run(book, args)).toMatchObject({ ok: true, repeat_of: null });
    }
    expect(paths(clinic).at(-1)).toBe("/mail");
  });

  test("is held after the same tool's other write", async () => {
    const clinic = await loopbackApi();
    const move = await once([post(`${clinic.url}/{{args.to}}`)]);
    const call = await callWith([move]);
    const outcomes = [];
    for (const to of [6, 7, 6, 6]) outcomes.push((await call.run(move, { to })).ok);
    expect(outcomes).toEqual([true, true, false, true]);
    expect(paths(clinic)).toEqual(["/6", "/7", "/6"]);
  });

  test("is held before its first write if only one of its writes would be the same", async () => {
    const api = await loopbackApi();
    const pay = await once([post(`${api.url}/note/{{args.note}}`), post(`${api.url}/pay/{{args.amount}}`)]);
    const call = await callWith([pay]);
    await call.run(pay, { note: "a", amount: 5 });
    expect(await call.run(pay, { note: "b", amount: 5 })).toMatchObject({
      ok: false,
      error: expect.stringContaining("nothing was sent"),
    });
    expect(paths(api)).toEqual(["/note/a", "/pay/5"]);
    expect((await call.run(pay, { note: "b", amount: 5 })).ok).toBe(true);
  });
});
