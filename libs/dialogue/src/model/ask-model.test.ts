import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, post, say, set } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { replies, unique } from "@patchbay/testing/test-workspace";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  calling,
  chatWith,
  errorOf,
  publishTool,
  putSecret,
  results,
  startChat,
} from "../chats.test-helper.ts";

const NEVER = new Promise(() => {});

describe.each(["openai", "anthropic", "google", "openai-compatible"])("%s", (provider) => {
  test("a turn with tools, lines and a system message is accepted, counted and remembered", async () => {
    const [shop, name] = [await loopbackApi({ state: "packed" }), unique("MODEL_KEY")];
    await putSecret({
      name,
      value: "model-key-0123456789",
      allowed_hosts: ["127.0.0.1"],
    });
    const lookup = await publishTool([
      say("Looking."),
      { kind: "add_message", config: { text: "Be brief." } },
      get(`${shop.url}/{{args.id}}`),
    ]);
    const note = await publishTool([set("asked", true)]);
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
    expect(turn.status).toBe("done");
    expect(replies(turn)).toEqual(["Sure.", "Looking.", "It is packed."]);
    expect(shop.requests[0].url).toBe("/7");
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
    await putSecret({ name, value: "model-key-0123456789" });
    const bye = await publishTool([{ kind: "end_call" }]);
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
    const tool = await publishTool([get(`${api.url}/{{args.id}}`)]);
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
    expect(turns[1].status).toBe("error");
    expect(errorOf(await chat.read())).toMatch("status 429");
  });

  test("a stall mid-stream ends the turn and the request", async () => {
    const model = await scriptedModel([{ text: "Well,", hold: NEVER }, "Again."]);
    const chat = await chatWith(model, [], { model: { ...model.config, timeout: 1 } });
    const turn = await chat.send("Hi");
    expect(errorOf(turn)).toMatch("sent nothing");
    expect(turn.items[1]).toMatchObject({ text: "Well,", interrupted: true });
    await model.requests[0].closed;
    expect(replies(await chat.send("Hello?"))).toEqual(["Again."]);
  });

  test("after ten rounds of tool calls, no more are run", async () => {
    const api = await loopbackApi();
    const tool = await publishTool([get(api.url)]);
    const model = await scriptedModel([], { rest: calling(tool) });
    const turn = await (await chatWith(model, [tool])).send("Hi");
    expect(api.requests).toHaveLength(10);
    expect(model.requests[10].body.tool_choice).toBe("none");
    expect(errorOf(turn)).toMatch("10 rounds");
  });

  test("an id counts only within its reply, and for one request", async () => {
    const api = await loopbackApi();
    const { name, ref } = await publishTool([post(`${api.url}/{{args.n}}`)]);
    const model = await scriptedModel([
      ...[[1], [1], [2, 2, 3]].map((ns) =>
        calling(...ns.map((n) => ({ name, callId: "call_0", args: { n } }))),
      ),
      "Done.",
    ]);
    await (await chatWith(model, [{ ref }])).send("Hi");
    expect(api.requests.map(({ url }) => url).sort()).toEqual(["/1", "/1", "/2", "/3"]);
  });
});

describe("a model's key", () => {
  test("is masked in the provider's error, and goes only to its hosts", async () => {
    const [name, value] = [unique("KEY"), "model-key-0123456789"];
    await putSecret({ name, value });
    const model = await scriptedModel([{ status: 401, body: { error: { message: `Wrong key ${value}` } } }]);
    const chat = await chatWith(model, [], { model: { ...model.config, api_key: `{{secrets.${name}}}` } });
    expect(errorOf(await chat.send("a"))).toContain(`Wrong key [redacted:${name}]`);
    await putSecret({ name, value, allowed_hosts: ["api.example.com"] });
    expect(errorOf(await chat.send("b"))).toContain("may not be sent to '127.0.0.1'");
  });

  test("is never the operator's own", async () => {
    vi.stubEnv("OPENAI_API_KEY", "the-operators-key");
    onTestFinished(() => void vi.unstubAllEnvs());
    const endpoint = await loopbackApi((_, response) => void response.writeHead(401).end());
    await (await startChat({ model: { provider: "openai", name: "m", base_url: endpoint.url } })).send("Hi");
    expect(endpoint.requests[0].rawHeaders.join()).not.toContain("operators-key");
  });
});
