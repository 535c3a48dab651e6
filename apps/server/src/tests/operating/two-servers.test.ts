import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { code, get, post, publish, said, say, set } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { startServerProcess } from "@patchbay/testing/server-process";
import { startCarrier } from "@patchbay/testing/start-carrier";
import { createTestClient } from "@patchbay/testing/test-client";
import { startTestServer } from "@patchbay/testing/test-server";
import { replies, TestWorkspace, unique } from "@patchbay/testing/test-workspace";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { startServer } from "../../index.ts";

// The embedded database serves one process.
describe.runIf(process.env.PATCHBAY_TEST_DATABASE_URL)("two servers on one PostgreSQL", () => {
  let a, b, workspace;
  beforeAll(async () => {
    a = await startTestServer();
    const peer = await startServer(a.settings, () => {});
    [b, workspace] = [createTestClient(() => peer.url, a.key), new TestWorkspace(a)];
    return () => peer.close().then(() => a.close());
  });
  const run = (server, call, tool, body = {}) => server.ok("POST", `${call.path}/tools/${tool.name}`, body);
  const onBoth = (count, work) =>
    Promise.all(Array.from({ length: count }, (_, n) => work(n % 2 === 0 ? a : b, n)));

  test.each([
    ["one tool_call_id", {}, () => ({ tool_call_id: "tc" })],
    ["equal arguments", {}, () => ({})],
    ["a once tool", { once: true }, () => ({})],
    ["a once tool with arguments that it does not send", { once: true }, (n) => ({ arguments: { n } })],
  ])("%s on both acts once", async (name, definition, body) => {
    const answer = gate();
    const api = await loopbackApi(() => answer.opened.then(() => ({ ref: unique("B") })));
    const tool = await workspace.tool([post(api.url)], definition);
    const call = await workspace.call({ tools: [tool.ref] });
    const running = onBoth(10, (server, n) => run(server, call, tool, body(n)));
    if (name === "equal arguments")
      await vi.waitFor(async () => expect((await call.read()).runs.length).toBe(10), 10_000);
    answer.open();
    expect({
      refs: new Set(
        (await running).map(({ llm_response }) => JSON.parse(llm_response).responses[0].response.ref),
      ).size,
      sent: api.requests.length,
    }).toEqual({ refs: 1, sent: 1 });
  });

  test("runs on both that add to one list take turns", async () => {
    const script = "export default ({ args, userdata }) => ({ list: [...(userdata.list ?? []), args.n] })";
    const add = await workspace.tool([code(script, publish("list", "userdata"))]);
    const call = await workspace.call({ tools: [add.ref] });
    await onBoth(10, (server, n) => run(server, call, add, { arguments: { n } }));
    expect((await call.read()).userdata.list.toSorted((x, y) => x - y)).toEqual([
      0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
    ]);
  });

  test("a server whose copy of the userdata is behind joins by the current values", async () => {
    const answer = gate();
    const api = await loopbackApi(({ url }) => (url === "/A" ? {} : answer.opened.then(() => ({}))));
    const ship = await workspace.tool([post(`${api.url}/{{userdata.order}}`)]);
    const call = await workspace.call({ tools: [ship.ref] }, { userdata: { order: "A" } });
    await run(b, call, ship);
    await call.patch({ set: { order: "B" } });
    const running = onBoth(2, (server) => run(server, call, ship));
    await vi.waitFor(async () => expect((await call.read()).runs).toHaveLength(3), 10_000);
    answer.open();
    await running;
    expect(api.requests.map(({ url }) => url)).toEqual(["/A", "/B"]);
  });

  test("the later write wins though its server's clock is 30 s behind", async () => {
    const onTime = await startServerProcess();
    onTestFinished(() => onTime.close());
    const slowClock = "const{now}=Date;Date.now=()=>now()-30000";
    const behind = await onTime.startPeer({ NODE_OPTIONS: `--import=data:text/javascript,${slowClock}` });
    onTestFinished(() => behind.close());
    const [first, second] = [new TestWorkspace(onTime), new TestWorkspace(behind)];
    const agent = await first.agent();
    const earlier = await first.call(agent, { contact_key: "mei", userdata: { consent: "yes" } });
    const later = await second.call(agent, { contact_key: "mei", userdata: { consent: "no" } });
    await later.end();
    await earlier.end();
    expect(await first.record("mei")).toEqual({ consent: "no" });
    expect((await onTime.ok("GET", "/v1/calls")).items.map(({ id }) => id)).toEqual([later.id, earlier.id]);
  });

  test("each sees the other's writes, handoffs and end, and on_exit runs once", async () => {
    const log = await loopbackApi();
    const [write, read, exit] = await Promise.all(
      [[set("n", "{{args.n}}")], [say("{{userdata.n}}")], [post(log.url)]].map((tree) =>
        workspace.tool(tree),
      ),
    );
    const target = await workspace.agent({ tools: [read.ref], on_exit: exit.ref });
    const call = await workspace.call({
      tools: [write.ref, read.ref],
      handoffs: [{ name: "go", agent_id: target }],
    });
    for (const [n, writer, reader] of [
      [1, a, b],
      [2, b, a],
      [3, a, b],
    ]) {
      await run(writer, call, write, { arguments: { n } });
      expect(said(await run(reader, call, read))).toEqual([String(n)]);
    }
    await run(b, call, { name: "go" });
    expect((await a.request("POST", `${call.path}/tools/${write.name}`)).status).toBe(404);
    await onBoth(4, (server) => server.ok("POST", `${call.path}/end`));
    expect({
      status: (await a.request("POST", `${call.path}/tools/${read.name}`)).status,
      sent: log.requests.length,
    }).toEqual({ status: 409, sent: 1 });
  });

  test("calls of one person that end at once all reach the record", async () => {
    const [contact_key, agent] = [unique("user"), await workspace.agent()];
    const calls = await onBoth(20, (_, n) =>
      workspace.call(agent, { contact_key, userdata: { [`k${n}`]: n } }),
    );
    await onBoth(20, (server, n) => server.ok("POST", `${calls[n].path}/end`));
    expect(Object.keys(await workspace.record(contact_key))).toHaveLength(20);
  });

  test("a rotated secret, a new version and a revoked key hold on the other from the next run", async () => {
    const [api, name] = [await loopbackApi(), unique("KEY")];
    await a.ok("POST", "/v1/secrets", { name, value: "first-value" });
    const tool = await workspace.tool([get(api.url, { headers: { "X-Key": `{{secrets.${name}}}` } })]);
    const agent_id = await workspace.agent({ tools: [tool.ref], prompt: "one" });
    const call = await workspace.call(agent_id);
    const { id, key } = await a.ok("POST", "/v1/keys", { name: "temporary", role: "editor" });
    const runOnB = async () =>
      (await b.request("POST", `${call.path}/tools/${tool.name}`, {}, { key })).status;
    await Promise.all([runOnB(), b.ok("POST", "/v1/calls", { agent_id })]);
    await a.ok("POST", "/v1/secrets", { name, value: "second-value" });
    await runOnB();
    await a.ok("PATCH", `/v1/agents/${agent_id}`, { config: { prompt: "two" } });
    await a.ok("POST", `/v1/agents/${agent_id}/publish`);
    await a.ok("DELETE", `/v1/keys/${id}`);
    expect({
      status: await runOnB(),
      prompt: (await b.ok("POST", "/v1/calls", { agent_id })).prompt,
    }).toEqual({ status: 401, prompt: "two" });
    expect(api.requests.map(({ headers }) => headers["x-key"])).toEqual(["first-value", "second-value"]);
  });

  test("a chat has one turn at a time, and one history", async () => {
    const finish = gate();
    const model = await scriptedModel([{ text: "One.", hold: finish.opened }, "Two.", "Three."]);
    const chat = await workspace.chat({ model: model.config });
    const first = chat.send("a", { message_id: "m" });
    await model.nextRequest();
    const others = [{ text: "b" }, { text: "a", message_id: "m" }].map((body) =>
      b.ok("POST", `${chat.path}/messages`, body),
    );
    finish.open();
    expect((await Promise.all([first, ...others])).map(replies)).toEqual([["One."], ["Two."], ["One."]]);
    await chat.send("c");
    expect(model.requests[2].messages.map(({ text }) => text)).toEqual(["a", "One.", "b", "Two.", "c"]);
  });

  test("an end on one reaches the socket on the other, and a batch on both dials nobody twice", async () => {
    const carrier = await startCarrier();
    onTestFinished(() => carrier.close());
    const agent_id = await workspace.agent({ greeting: "Hi.", model: (await scriptedModel([])).config });
    await carrier.install(a, agent_id);
    const phone = await carrier.ring("+15555550123");
    await phone.hear();
    await b.ok("POST", `/v1/calls/${(await b.ok("GET", `/v1/calls?agent_id=${agent_id}`)).items[0].id}/end`);
    await phone.until(() => phone.status === "completed");

    carrier.onDial = (call) => void call.finish("busy");
    const recipients = Array.from({ length: 200 }, (_, n) => ({ to: `+1555555${1000 + n}` }));
    const { id } = await a.ok("POST", "/v1/calls/batches", {
      agent_id,
      from: carrier.number,
      recipients,
      concurrency: 20,
    });
    await vi.waitFor(async () => {
      await b.request("POST", `/v1/calls/batches/${id}/resume`);
      expect(await b.ok("GET", `/v1/calls/batches/${id}`)).toMatchObject({
        status: "completed",
        outcomes: { busy: 200 },
      });
    }, 50_000);
    expect(carrier.placed.map(({ details }) => details.to).sort()).toEqual(recipients.map(({ to }) => to));
  });
});
