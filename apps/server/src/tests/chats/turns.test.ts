import { sendMessage } from "@patchbay/dialogue";
import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, post, say, set } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { suiteServer } from "@patchbay/testing/suite-server";
import { readEvents, replies, unique } from "@patchbay/testing/test-workspace";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const { server, workspace } = await suiteServer();
const workspaceId = (await server.ok("GET", "/v1/workspace")).id;

const NEVER = new Promise(() => {});
const calling = (...tools) => ({
  toolCalls: tools.map(({ name, args, callId }) => ({ name, args, id: callId })),
});
const chatWith = (model, tools = [], config = {}) =>
  workspace.chat({ model: model.config, tools: tools.map(({ ref }) => ref), ...config });
const results = (request) => request.messages.filter(({ role }) => role === "tool").map(({ text }) => text);
const errorOf = (turn) => turn.items.find(({ type }) => type === "error")?.message;

/** A turn as a voice channel would take it. */
function speak(chat, text) {
  const interruption = new AbortController();
  const heard = gate();
  const channel = { signal: interruption.signal, emit: ({ type }) => type === "delta" && heard.open() };
  return {
    interruption,
    heard,
    turn: sendMessage(server.services.calls, { workspaceId, id: chat.id }, { message: { text }, channel }),
  };
}

describe.each(["openai", "anthropic", "google", "openai-compatible"])("%s", (provider) => {
  test("a turn with tools, lines and a system message is accepted, counted and remembered", async () => {
    const [shop, name] = [await loopbackApi({ state: "packed" }), unique("MODEL_KEY")];
    await server.ok("POST", "/v1/secrets", {
      name,
      value: "model-key-0123456789",
      allowed_hosts: ["127.0.0.1"],
    });
    const lookup = await workspace.tool([
      say("Looking."),
      { kind: "add_message", config: { text: "Be brief." } },
      get(`${shop.url}/{{args.id}}`),
    ]);
    const note = await workspace.tool([set("asked", true)]);
    const model = await scriptedModel(
      [{ text: "Sure.", ...calling({ ...lookup, args: { id: 7 } }, note) }, "It is packed.", "Bye."],
      { provider },
    );
    const config = {
      prompt: "Serve.",
      greeting: "Hello.",
      model: { ...model.config, api_key: `{{secrets.${name}}}` },
    };
    const chat = await chatWith(model, [lookup, note], config);

    const turn = await chat.send("Where is 7?");
    expect([turn.status, replies(turn), shop.requests[0].url]).toEqual([
      "done",
      ["Sure.", "Looking.", "It is packed."],
      "/7",
    ]);
    expect(turn.usage.output_tokens).toBeGreaterThan(0);
    await chat.send("Thanks");
    expect(model.requests[2]).toMatchObject({
      apiKey: "model-key-0123456789",
      system: "Serve.",
      toolNames: [lookup.name, note.name],
    });
    for (const text of ["Hello.", "Looking.", "Be brief.", "packed", "Done."])
      expect(model.requests[2].text).toContain(text);
    expect((await chat.read()).turns).toMatchObject([
      { id: turn.id, usage: turn.usage, timings: turn.timings },
      { status: "done" },
    ]);
  });

  test("a tool call from a reply that broke off never starts", async () => {
    const name = unique("MODEL_KEY");
    await server.ok("POST", "/v1/secrets", { name, value: "model-key-0123456789" });
    const bye = await workspace.tool([{ kind: "end_call" }]);
    const model = await scriptedModel([{ text: "Goodbye", ...calling(bye), drop: true }], {
      provider,
      rest: { status: 400 },
    });
    const chat = await chatWith(model, [bye], { model: { ...model.config, api_key: `{{secrets.${name}}}` } });
    expect((await chat.send("Hi")).status).toBe("error");
    expect(await chat.read()).toMatchObject({ status: "active", runs: [] });
  });
});

describe("a model that misbehaves", () => {
  test("an unknown tool and broken arguments get a result that says so; big integers keep their digits", async () => {
    const api = await loopbackApi();
    const tool = await workspace.tool([get(`${api.url}/{{args.id}}`)]);
    const model = await scriptedModel([
      calling({ name: "no.such" }, { ...tool, args: '{"id":' }, { ...tool, args: '{"id":9007199254740993}' }),
      "Sorted.",
    ]);
    expect(replies(await (await chatWith(model, [tool])).send("Hi"))).toEqual(["Sorted."]);
    expect(results(model.requests[1])).toEqual([
      expect.stringContaining("no tool named"),
      expect.stringContaining("not valid JSON"),
      expect.stringContaining("responses"),
    ]);
    expect(api.requests.map(({ url }) => url)).toEqual(["/9007199254740993"]);
  });

  test("a 429 is tried again; a lasting one gives an apology, and the call stays usable", async () => {
    const busy = { status: 429, headers: { "retry-after": "0" } };
    const chat = await chatWith(await scriptedModel([busy, "Here.", busy, busy, busy, "Back."]));
    const turns = [await chat.send("a"), await chat.send("b"), await chat.send("c")];
    expect(turns.map(replies)).toEqual([["Here."], [expect.stringContaining("Sorry")], ["Back."]]);
    expect([turns[1].status, errorOf(await chat.read())]).toEqual([
      "error",
      expect.stringContaining("status 429"),
    ]);
  });

  test("a stall mid-stream ends the turn and the request", async () => {
    const model = await scriptedModel([{ text: "Well,", hold: NEVER }, "Again."]);
    const chat = await chatWith(model, [], { model: { ...model.config, timeout: 1 } });
    const turn = await chat.send("Hi");
    expect([errorOf(turn), turn.items[1]]).toMatchObject([
      expect.stringContaining("sent nothing"),
      { text: "Well,", interrupted: true },
    ]);
    await model.requests[0].closed;
    expect(replies(await chat.send("Hello?"))).toEqual(["Again."]);
  });

  test("after ten rounds of tool calls, no more are run", async () => {
    const api = await loopbackApi();
    const tool = await workspace.tool([get(api.url)]);
    const model = await scriptedModel([], { rest: calling(tool) });
    const turn = await (await chatWith(model, [tool])).send("Hi");
    expect([api.requests.length, model.requests[10].body.tool_choice, errorOf(turn)]).toEqual([
      10,
      "none",
      expect.stringContaining("10 rounds"),
    ]);
  });

  test("an id counts only within its reply, and for one request", async () => {
    const api = await loopbackApi();
    const { name, ref } = await workspace.tool([post(`${api.url}/{{args.n}}`)]);
    const model = await scriptedModel([
      ...[[1], [1], [2, 2, 3]].map((ns) =>
        calling(...ns.map((n) => ({ name, callId: "call_0", args: { n } }))),
      ),
      "Done.",
    ]);
    await (await chatWith(model, [{ ref }])).send("Hi");
    expect(api.requests.map(({ url }) => url).sort()).toEqual(["/1", "/1", "/2", "/3"]);
  });

  test("an agent cannot be published with two tools of one name", async () => {
    const tool = await workspace.tool([say("hi")]);
    const config = { tools: [tool.ref], handoffs: [{ name: tool.name, agent_id: await workspace.agent() }] };
    const { id } = await server.ok("POST", "/v1/agents", { name: unique("agent"), config });
    expect((await server.request("POST", `/v1/agents/${id}/publish`)).body.issues).toMatchObject([
      { code: "duplicate_tool_name" },
    ]);
  });
});

describe("a model's key", () => {
  test("is masked in the provider's error, and goes only to its hosts", async () => {
    const [name, value] = [unique("KEY"), "model-key-0123456789"];
    await server.ok("POST", "/v1/secrets", { name, value });
    const model = await scriptedModel([{ status: 401, body: { error: { message: `Wrong key ${value}` } } }]);
    const chat = await chatWith(model, [], { model: { ...model.config, api_key: `{{secrets.${name}}}` } });
    expect(errorOf(await chat.send("a"))).toContain(`Wrong key [redacted:${name}]`);
    await server.ok("POST", "/v1/secrets", { name, value, allowed_hosts: ["api.example.com"] });
    expect(errorOf(await chat.send("b"))).toContain("may not be sent to '127.0.0.1'");
  });

  test("is never the operator's own", async () => {
    vi.stubEnv("OPENAI_API_KEY", "the-operators-key");
    onTestFinished(() => void vi.unstubAllEnvs());
    const endpoint = await loopbackApi((_, response) => void response.writeHead(401).end());
    await (
      await workspace.chat({ model: { provider: "openai", name: "m", base_url: endpoint.url } })
    ).send("Hi");
    expect(endpoint.requests[0].rawHeaders.join()).not.toContain("operators-key");
  });
});

describe("interruptions", () => {
  test("end_call in a discarded reply does not fire, and what was said is kept", async () => {
    const bye = await workspace.tool([{ kind: "end_call" }]);
    const chat = await chatWith(await scriptedModel([{ text: "Goodbye", ...calling(bye), hold: NEVER }]), [
      bye,
    ]);
    const { heard, interruption, turn } = speak(chat, "That is all");
    await heard.opened;
    interruption.abort();
    expect(await turn).toMatchObject({
      status: "done",
      items: [{ role: "user" }, { text: "Goodbye", interrupted: true }],
    });
    expect(await chat.read()).toMatchObject({ status: "active", runs: [] });
  });

  test("a booking that has started finishes, stays in the history, and is not made again", async () => {
    const answer = gate();
    const clinic = await loopbackApi(() => answer.opened.then(() => ({ ref: "B-1" })));
    const book = await workspace.tool([post(clinic.url)], { once: true });
    const model = await scriptedModel([calling(book), calling(book), "It is B-1."]);
    const chat = await chatWith(model, [book]);
    const first = speak(chat, "Book it");
    await clinic.nextRequest();
    first.interruption.abort();
    const second = speak(chat, "Did you book it?");
    answer.open();
    expect([replies(await first.turn), replies(await second.turn), clinic.requests.length]).toEqual([
      [],
      ["It is B-1."],
      1,
    ]);
    expect(results(model.requests[1])).toEqual([expect.stringContaining("B-1")]);
  });
});

describe("chats", () => {
  test("a turn streams its text, its items and its result", async () => {
    const chat = await chatWith(await scriptedModel(["Good day."]));
    const { text } = await server.request(
      "POST",
      `${chat.path}/messages`,
      { text: "Hi" },
      { headers: { accept: "text/event-stream" } },
    );
    const events = readEvents(text);
    expect(events.map(([name]) => name)).toEqual(["item", "delta", "delta", "item", "result"]);
    expect(events[1][1].text + events[2][1].text).toBe("Good day.");
  });

  test("a message sent during a turn waits for it", async () => {
    const finish = gate();
    const model = await scriptedModel([{ text: "One.", hold: finish.opened }, "Two."]);
    const chat = await chatWith(model);
    const first = chat.send("a", { message_id: "m" });
    await model.nextRequest();
    const others = [chat.send("b"), chat.send("a", { message_id: "m" })];
    finish.open();
    expect((await Promise.all([first, ...others])).map(replies)).toEqual([["One."], ["Two."], ["One."]]);
    expect(model.requests[1].messages.map(({ text }) => text)).toEqual(["a", "One.", "b"]);
  });

  test("tools run side by side, equal ones once, and lines keep their order", async () => {
    const both = gate();
    const api = await loopbackApi(
      () => (api.requests.length === 2 && both.open(), both.opened.then(() => ({}))),
    );
    const phrase = { kind: "generate_reply", config: { instructions: "Ask them to hold." } };
    const a = await workspace.tool([phrase, say("Fixed."), post(`${api.url}/a`)], { silent: true });
    const b = await workspace.tool([post(`${api.url}/b`)], { silent: true });
    const model = await scriptedModel([calling(a, b, a), "Please hold."]);
    expect([replies(await (await chatWith(model, [a, b])).send("Go")), api.requests.length]).toEqual([
      ["Please hold.", "Fixed."],
      2,
    ]);
    expect(model.requests[1].messages.at(-1).text).toContain("Ask them to hold.");
  });

  test("the three hooks run, speak, and inform the model", async () => {
    const search = await loopbackApi(({ url }) => ({ found: url }));
    const [enter, heard, exit, bye] = await Promise.all(
      [
        [say("Recorded line.")],
        [get(`${search.url}/{{args.user_message}}`)],
        [say("Take care.")],
        [{ kind: "end_call" }],
      ].map((tree) => workspace.tool(tree)),
    );
    const model = await scriptedModel([calling(bye), "A summary."]);
    const chat = await chatWith(model, [bye], {
      greeting: "Hello.",
      on_enter: enter.ref,
      on_user_turn_completed: heard.ref,
      on_exit: exit.ref,
    });
    expect([replies(chat.started), replies(await chat.send("parking"))]).toEqual([
      ["Recorded line.", "Hello."],
      ["Take care."],
    ]);
    expect(model.requests[0].messages.at(-1).text).toContain("/parking");
    await vi.waitFor(
      async () =>
        expect(await chat.read()).toMatchObject({ close_reason: "end_call", summary: "A summary." }),
      20_000,
    );
    expect((await server.request("POST", `${chat.path}/messages`, { text: "Hi" })).status).toBe(409);
  });

  test("a chat needs a model, and an external call takes no messages", async () => {
    const agent_id = await workspace.agent();
    expect((await server.request("POST", "/v1/conversations", { agent_id })).text).toContain(
      "needs an agent with a model",
    );
    expect(
      (await server.request("POST", `${(await workspace.call(agent_id)).path}/messages`, { text: "Hi" }))
        .status,
    ).toBe(400);
  });
});

describe("handoffs", () => {
  test("a handoff beside a slower tool waits for it, and the target sees its writes", async () => {
    const answer = gate();
    const api = await loopbackApi(() => answer.opened.then(() => ({})));
    const slow = await workspace.tool([get(api.url), set("ref", "B-1")]);
    const target = await scriptedModel(["Billing here."]);
    const agent_id = await workspace.agent({ prompt: "Ref {{userdata.ref}}.", model: target.config });
    const chat = await chatWith(await scriptedModel([calling({ name: "billing" }, slow)]), [slow], {
      handoffs: [{ name: "billing", agent_id }],
    });
    const turn = chat.send("first words");
    await api.nextRequest();
    await vi.waitFor(async () =>
      expect((await chat.read()).runs.map(({ status }) => status)).toEqual(["ok", "running"]),
    );
    answer.open();
    expect(replies(await turn)).toEqual(["Billing here."]);
    expect([target.requests[0].system, target.requests[0].messages[0].text]).toEqual([
      "Ref B-1.",
      "first words",
    ]);
  });

  test.each([
    [{ context: "none" }, [], []],
    [{ context: "summary", summary: "given" }, [], ["given"]],
    [{ context: "summary", recent_turns: 1 }, ["written"], ["written", "second"]],
    [{ context: "transcript" }, [], ["first", "second"]],
  ])("to a team member under %j", async (config, summaries, shown) => {
    const target = await scriptedModel(["Yes."]);
    const agent_id = await workspace.agent({ greeting: "Billing.", model: target.config });
    const route = await workspace.tool([
      { kind: "handoff", config: { agent_name: "billing", message: "Passing you on.", ...config } },
    ]);
    const source = await scriptedModel(["Noted.", calling(route), ...summaries]);
    const chat = await workspace.chat(
      { model: source.config, tools: [route.ref] },
      { agent_team: [{ name: "billing", agent_id }] },
    );
    await chat.send("first");
    expect(replies(await chat.send("second"))).toEqual(["Passing you on.", "Billing."]);
    await chat.send("third");
    expect(
      ["given", "written", "first", "second"].filter((text) => target.requests[0].text.includes(text)),
    ).toEqual(shown);
  });

  test("a target that is not in the team fails the run, and the model is told", async () => {
    const route = await workspace.tool([{ kind: "handoff", config: { agent_name: "nobody" } }]);
    const model = await scriptedModel([calling(route), "I will help you myself."]);
    await (await chatWith(model, [route])).send("Hi");
    expect(results(model.requests[1])).toEqual([expect.stringContaining("no member named 'nobody'")]);
  });
});
