import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, say } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { suiteServer } from "@patchbay/testing/suite-server";
import { unique } from "@patchbay/testing/test-workspace";
import { describe, expect, test, vi } from "vitest";

const { server, workspace } = await suiteServer();

const list = async (path, query) =>
  (await server.ok("GET", `/v1/${path}?${new URLSearchParams(query)}`)).items;
const ids = async (path, query) => (await list(path, query)).map(({ id }) => id);

async function handedCall(start = {}) {
  const target = await workspace.agent();
  const source = await workspace.agent({ handoffs: [{ name: "pass_on", agent_id: target }] });
  const call = await workspace.call(source, start);
  return { source, target, call, run: await call.run({ name: "pass_on" }) };
}

describe("runs", () => {
  test("each figure of the stats is the length of a list, with handoffs, deleted tools and a run under way", async () => {
    const { target } = await handedCall();
    const answer = gate();
    const api = await loopbackApi(() => answer.opened.then(() => ({})));
    const [slow, gone] = [await workspace.tool([get(api.url)]), await workspace.tool([say("Hi")])];
    const agent = await workspace.agent({ tools: [gone.ref] });
    await (await workspace.call(agent)).run(gone, "not JSON");
    await server.ok("DELETE", `/v1/agents/${agent}`);
    await server.ok("DELETE", `/v1/tools/${gone.id}`);
    const running = (await workspace.call({ tools: [slow.ref] })).run(slow);
    await vi.waitFor(() => expect(api.requests).toHaveLength(1));

    const { total, tools } = await server.ok("GET", "/v1/runs/stats");
    const { name } = await server.ok("GET", `/v1/agents/${target}`);
    expect(tools.toSorted((a, b) => a.kind.localeCompare(b.kind))).toMatchObject([
      { id: target, kind: "handoff", name, run_name: "pass_on", runs: 1 },
      { id: gone.id, kind: "tool", name: null, run_name: gone.name, failures: 1 },
    ]);
    for (const { id, runs, failures } of [total, ...tools]) {
      const filter = { kind: "live", since: total.since, until: total.until, ...(id && { tool_id: id }) };
      expect(await list("runs", { ...filter, status: "finished" })).toHaveLength(runs);
      expect(await list("runs", { ...filter, status: "failed" })).toHaveLength(failures);
    }
    answer.open();
    await running;
  });

  test("a run that was cut off is among the failed, before and after it is reported", async () => {
    const tool = await workspace.tool([say("Hi")]);
    const call = await workspace.call({ tools: [tool.ref] });
    const [reported, unreported] = [await call.run(tool), await call.run(tool), await call.run(tool)];
    const cutOff =
      "UPDATE runs SET ok = NULL, trace = NULL, server_id = 'dead', running_digest = $2 WHERE id = $1";
    await server.database.query(cutOff, [reported.id, null]);
    await server.database.query(cutOff, [unreported.id, "digest"]);
    const expected = [unreported.id, reported.id];
    expect(await ids("runs", { tool_id: tool.id, status: "failed" })).toEqual(expected);
    expect(await ids(`tools/${tool.id}/runs`, { status: "failed" })).toEqual(expected);
    expect(await ids(`tools/${tool.id}/runs`, { status: "ok" })).toHaveLength(1);
  });

  test("a contact's runs are those of their calls and their tests, in their workspace alone", async () => {
    const [tool, other] = [await workspace.tool([say("Hi")]), await workspace.tool([say("Hi")])];
    const agent = await workspace.agent({ tools: [tool.ref, other.ref] });
    const contact_key = "+15555550142";
    const first = await (await workspace.call(agent, { contact_key })).run(tool);
    await (await workspace.call(agent)).run(tool);
    const tested = await server.ok("POST", `/v1/tools/${tool.id}/run`, { system_vars: { contact_key } });
    const last = await (await workspace.call(agent, { contact_key })).run(other);

    expect(await ids("runs", { contact_key })).toEqual([last.id, tested.id, first.id]);
    expect(await ids("runs", { contact_key, limit: 1, cursor: last.id })).toEqual([tested.id]);
    expect(await ids("runs", { contact_key, tool_id: tool.id, kind: "live" })).toEqual([first.id]);
    const key = await server.createWorkspace();
    expect((await server.ok("GET", "/v1/runs?contact_key=%2B15555550142", undefined, { key })).items).toEqual(
      [],
    );
    expect((await server.request("GET", `/v1/runs?contact_key=${contact_key}`)).text).toContain("%2B");
  });
});

describe("calls", () => {
  test("an agent's calls include those handed to it, in pages and after an erasure", async () => {
    const contact_key = unique("person");
    const { source, target, call } = await handedCall({ contact_key });
    const direct = await workspace.call(target);
    const kept = await workspace.call(source);
    await server.ok("DELETE", `/v1/contacts/${contact_key}`);

    expect(await list("calls", { agent_id: target })).toMatchObject([
      { id: direct.id, handed_to: [] },
      { id: call.id, agent_id: source, handed_to: [target] },
    ]);
    expect(await ids("calls", { agent_id: target, cursor: direct.id })).toEqual([call.id]);
    expect(await ids("calls", { agent_id: target, status: "active" })).toEqual([direct.id]);
    expect(await ids("calls", { agent_id: source })).toEqual([kept.id, call.id]);
    const key = await server.createWorkspace();
    expect((await server.ok("GET", `/v1/calls?agent_id=${target}`, undefined, { key })).items).toEqual([]);
  });

  test("a span of time has the calls from its start, and none from its end", async () => {
    const agent_id = await workspace.agent();
    const { id, created_at } = await (await workspace.call(agent_id)).read();
    const after = new Date(Date.parse(created_at) + 1).toISOString();
    expect(await ids("calls", { agent_id, since: created_at, until: after })).toEqual([id]);
    expect(await ids("calls", { agent_id, since: after })).toEqual([]);
    expect(await ids("calls", { agent_id, until: created_at })).toEqual([]);
  });

  test("a call in which a model failed is marked, counted once and found", async () => {
    const model = await scriptedModel([{ status: 401 }, { status: 401 }, "Hello."]);
    const agent_id = await workspace.agent({ model: model.config });
    const [broken, sound] = [await workspace.chat(agent_id), await workspace.chat(agent_id)];
    for (const chat of [broken, broken, sound]) await chat.send("Hi");

    await vi.waitFor(async () => expect(await broken.read()).toMatchObject({ model_failed: true }));
    const { total, periods } = await server.ok("GET", "/v1/calls/stats?range=7d");
    expect(total.model_failures).toBe(1);
    const { since, until } = periods.find(({ model_failures }) => model_failures === 1);
    expect(await ids("calls", { model_failed: true, since, until })).toEqual([broken.id]);
    expect(await ids("calls", { model_failed: false, agent_id })).toEqual([sound.id]);
  });

  test("a call says that a turn is running, until its reply is stored", async () => {
    const finish = gate();
    const model = await scriptedModel([{ text: "Hello.", hold: finish.opened }]);
    const chat = await workspace.chat({ model: model.config });
    const turn = chat.send("Hi");
    await vi.waitFor(async () => expect(await chat.read()).toMatchObject({ turn_running: true }));
    finish.open();
    await turn;
    expect(await chat.read()).toMatchObject({
      turn_running: false,
      items: [{ text: "Hi" }, { text: "Hello." }],
    });
  });
});
