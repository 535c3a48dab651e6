import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { post, publish } from "@patchbay/testing/operations";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { describe, expect, test, vi } from "vitest";
import { DATABASES, startCluster } from "./cluster.ts";

describe.each(DATABASES)("%s", (database) => {
  async function holdRun(operation) {
    const cluster = await startCluster(database);
    const answer = gate();
    const api = await loopbackApi(() => answer.opened.then(() => ({ ref: "B-1" })));
    const workspace = new TestWorkspace(cluster.servers[0]);
    const tool = await workspace.tool(operation(api.url));
    const call = await workspace.call({ tools: [tool.ref] });
    const running = call.run(tool, {}, { tool_call_id: "held" });
    await api.nextRequest();
    return { cluster, server: cluster.servers[0], answer, api, tool, call, running };
  }

  test("a lost database or a full disk gives 503, sends nothing, and passes by itself with no result lost", async () => {
    const { cluster, server, answer, api, tool, call, running } = await holdRun((url) => [
      post(url, {}, publish("ref", "userdata")),
    ]);
    const another = () =>
      server.request("POST", `${call.path}/tools/${tool.name}`, {
        arguments: { n: 2 },
        tool_call_id: "refused",
      });
    await cluster.withOutage(async () => {
      answer.open();
      const refusals = [
        await another(),
        await server.request("POST", "/v1/secrets", { name: "A", value: "a" }),
      ];
      expect({ statuses: refusals.map(({ status }) => status), sent: api.requests.length }).toEqual({
        statuses: [503, 503],
        sent: 1,
      });
    });
    expect(await running).toMatchObject({ ok: true, userdata: { ref: "B-1" } });
    await vi.waitFor(async () => expect((await another()).body).toMatchObject({ ok: true }), 30_000);
    expect({
      health: (await server.request("GET", "/healthz")).status,
      contact_userdata: (await call.end()).contact_userdata,
    }).toEqual({ health: 200, contact_userdata: { ref: "B-1" } });
  });

  test("SIGTERM lets a run and its background operation finish", async () => {
    const { server, answer, call, running } = await holdRun((url) => [
      post(url),
      post(url, {}, { background_execution: true }),
    ]);
    const { url } = server;
    const restarting = server.crash("SIGTERM");
    await vi.waitFor(
      async () =>
        expect(
          (await fetch(`${url}/v1/tools`, { headers: { authorization: `Bearer ${server.key}` } })).status,
        ).toBe(503),
      10_000,
    );
    answer.open();
    expect({ ok: (await running).ok, exitCode: await restarting }).toEqual({ ok: true, exitCode: 0 });
    expect((await call.read()).runs[0].steps.map(({ status }) => status)).toEqual(["ok", "ok"]);
  });
});
