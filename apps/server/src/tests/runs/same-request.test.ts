import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { post, say, set } from "@patchbay/testing/operations";
import { suiteServer } from "@patchbay/testing/suite-server";
import { describe, expect, test, vi } from "vitest";

const { server, workspace } = await suiteServer();

const callWith = (tools, userdata = {}) =>
  workspace.call({ tools: tools.map(({ ref }) => ref) }, { userdata });
const paths = ({ requests }) => requests.map(({ url }) => url);

describe("any tool", () => {
  test("joins a run in flight only if the userdata that it reads is equal too", async () => {
    const answer = gate();
    const shop = await loopbackApi(() => answer.opened.then(() => ({})));
    const ship = await workspace.tool([
      set("note", "x"),
      post(`${shop.url}/{{userdata.order}}/{{userdata.note}}`),
    ]);
    const other = await workspace.tool([post(`${shop.url}/{{userdata.order}}`)]);
    for (const tool of [ship, other]) {
      const call = await callWith([tool], { order: "A" });
      const arrived = async (count) =>
        vi.waitFor(async () => expect((await call.read()).runs).toHaveLength(count));
      const runs = [call.run(tool)];
      await shop.nextRequest();
      runs.push(call.run(tool));
      await arrived(2);
      await call.patch({ set: { order: "B" } });
      runs.push(call.run(tool));
      await arrived(3);
      answer.open();
      const [first, second, third] = await Promise.all(runs);
      expect({ second: second.repeat_of, third: third.repeat_of }).toEqual({ second: first.id, third: null });
      await shop.nextRequest();
      Object.assign(answer, gate());
    }
    expect(paths(shop)).toEqual(["/A/x", "/B/x", "/A", "/B"]);
  });

  test("refuses a tool_call_id that comes with another request, also after a handoff", async () => {
    const [first, second] = [await workspace.tool([say("{{args.n}}")]), await workspace.tool([say("two")])];
    const leave = await workspace.tool([
      { kind: "handoff", config: { target_agent_id: await workspace.agent() } },
    ]);
    const call = await callWith([first, second, leave]);
    const statusOf = async ({ name }, n) =>
      (
        await server.request("POST", `${call.path}/tools/${name}`, {
          arguments: { n },
          tool_call_id: "call_0",
        })
      ).status;
    const statuses = async () => ({
      same: await statusOf(first, 1),
      otherArguments: await statusOf(first, 2),
      otherTool: await statusOf(second, 1),
    });
    expect(await statuses()).toEqual({ same: 200, otherArguments: 409, otherTool: 409 });
    await call.run(leave);
    expect(await statuses()).toEqual({ same: 200, otherArguments: 409, otherTool: 409 });
  });
});
