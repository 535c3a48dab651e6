import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, set } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { replies } from "@patchbay/testing/test-workspace";
import { describe, expect, test, vi } from "vitest";
import { calling, chatWith, publishAgent, publishTool, results, startChat } from "../chats.test-helper.ts";

describe("handoffs", () => {
  test("a handoff beside a slower tool waits for it, and the target sees its writes", async () => {
    const answer = gate();
    const api = await loopbackApi(() => answer.opened.then(() => ({})));
    const slow = await publishTool([get(api.url), set("ref", "B-1")]);
    const target = await scriptedModel(["Billing here."]);
    const agent_id = await publishAgent({ prompt: "Ref {{userdata.ref}}.", model: target.config });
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
    expect(target.requests[0].system).toBe("Ref B-1.");
    expect(target.requests[0].messages[0].text).toBe("first words");
  });

  test.each([
    [{ context: "none" }, [], []],
    [{ context: "summary", summary: "given" }, [], ["given"]],
    [{ context: "summary", recent_turns: 1 }, ["written"], ["written", "second"]],
    [{ context: "transcript" }, [], ["first", "second"]],
  ])("to a team member under %j", async (config, summaries, shown) => {
    const target = await scriptedModel(["Yes."]);
    const agent_id = await publishAgent({ greeting: "Billing.", model: target.config });
    const route = await publishTool([
      { kind: "handoff", config: { agent_name: "billing", message: "Passing you on.", ...config } },
    ]);
    const source = await scriptedModel(["Noted.", calling(route), ...summaries]);
    const chat = await startChat(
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
    const route = await publishTool([{ kind: "handoff", config: { agent_name: "nobody" } }]);
    const model = await scriptedModel([calling(route), "I will help you myself."]);
    await (await chatWith(model, [route])).send("Hi");
    expect(results(model.requests[1])).toEqual([expect.stringContaining("no member named 'nobody'")]);
  });
});
