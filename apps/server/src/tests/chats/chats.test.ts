import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, say } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { suiteServer } from "@patchbay/testing/suite-server";
import { readEvents, replies, unique } from "@patchbay/testing/test-workspace";
import { expect, test, vi } from "vitest";

const { server, workspace } = await suiteServer();

test("a turn streams its text, its items and its result", async () => {
  const chat = await workspace.chat({ model: (await scriptedModel(["Good day."])).config });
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
  const model = await scriptedModel([{ toolCalls: [{ name: bye.name }] }, "A summary."]);
  const chat = await workspace.chat({
    model: model.config,
    tools: [bye.ref],
    greeting: "Hello.",
    on_enter: enter.ref,
    on_user_turn_completed: heard.ref,
    on_exit: exit.ref,
  });
  expect(replies(chat.started)).toEqual(["Recorded line.", "Hello."]);
  expect(replies(await chat.send("parking"))).toEqual(["Take care."]);
  expect(model.requests[0].messages.at(-1).text).toContain("/parking");
  await vi.waitFor(
    async () => expect(await chat.read()).toMatchObject({ close_reason: "end_call", summary: "A summary." }),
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

test("an agent cannot be published with two tools of one name", async () => {
  const tool = await workspace.tool([say("hi")]);
  const config = { tools: [tool.ref], handoffs: [{ name: tool.name, agent_id: await workspace.agent() }] };
  const { id } = await server.ok("POST", "/v1/agents", { name: unique("agent"), config });
  expect((await server.request("POST", `/v1/agents/${id}/publish`)).body.issues).toMatchObject([
    { code: "duplicate_tool_name" },
  ]);
});

test("a summary that fails leaves its cause in the transcript", async () => {
  const model = await scriptedModel(["Hello."], { rest: { status: 400 } });
  const chat = await workspace.chat({ model: model.config });
  await chat.send("Hi");
  await server.ok("POST", `${chat.path}/end`, {});
  await vi.waitFor(async () => {
    const { items } = await chat.read();
    expect(items.at(-1)).toMatchObject({
      type: "error",
      message: expect.stringMatching(/write the summary.*400/),
    });
  }, 20_000);
});
