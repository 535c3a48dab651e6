import { applyRetention } from "@patchbay/persistence";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, say } from "@patchbay/testing/operations";
import { startServerProcess } from "@patchbay/testing/server-process";
import { suiteServer } from "@patchbay/testing/suite-server";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { expect, onTestFinished, test } from "vitest";

const { server, workspace } = await suiteServer();

test("the audit log says who published, rolled back, and changed a secret or a key, and holds no value", async () => {
  const editor = await server.ok("POST", "/v1/keys", { name: "Deploys", role: "editor" });
  const { id } = await server.ok("POST", "/v1/tools", { name: "audited", operations: [say("hi")] });
  for (const _ of [1, 2])
    await server.ok(
      "POST",
      `/v1/tools/${id}/publish`,
      {},
      { key: editor.key, headers: { "idempotency-key": "k" } },
    );
  await server.ok("POST", `/v1/tools/${id}/rollback`, { version: 1 });
  await server.ok("POST", "/trpc/secrets.put", { name: "KEY", value: "the-secret-value" });
  await server.request("DELETE", "/v1/secrets/MISSING");
  await server.ok("DELETE", `/v1/keys/${editor.id}`);
  const { body, text } = await server.request("GET", "/v1/workspace/audit");
  expect(body.items.toReversed()).toMatchObject([
    { action: "keys.create", target: { id: editor.id, role: "editor" } },
    { action: "tools.publish", target: { id, version: 1 }, actor: { type: "key", name: "Deploys" } },
    { action: "tools.rollback", target: { name: "audited", version: 1 } },
    { action: "secrets.put", target: { name: "KEY" } },
    { action: "keys.revoke", target: { id: editor.id } },
  ]);
  for (const hidden of ["the-secret-value", editor.key]) expect(text).not.toContain(hidden);
});

test("retention deletes nothing by default, and then only what is old enough", async () => {
  const tool = await workspace.tool([say("hi")]);
  const agent = await workspace.agent({ tools: [tool.ref] });
  const calls = [];
  for (const days of [40, 20, 1]) {
    const call = await workspace.call(agent, { userdata: { kept: true } });
    await call.run(tool);
    await call.end({ transcript: [{ role: "user", text: "Hi" }] });
    await server.database.query(
      "UPDATE calls SET ended_at = now() - make_interval(days => $2) WHERE id = $1",
      [call.id, days],
    );
    calls.push(call);
  }
  const testRun = await server.ok("POST", `/v1/tools/${tool.id}/run`);
  await server.database.query("UPDATE runs SET created_at = now() - interval '11 days' WHERE id = $1", [
    testRun.id,
  ]);
  const left = async () => {
    await applyRetention(server.database);
    const read = await Promise.all(calls.map((call) => call.read()));
    expect(read).toMatchObject(calls.map(() => ({ userdata: { kept: true }, runs: [{ status: "ok" }] })));
    return [
      ...read.map(({ runs, items }) => [runs[0].steps.length, items.length]),
      (await server.request("GET", `/v1/runs/${testRun.id}`)).status,
    ];
  };
  expect(await left()).toEqual([[1, 1], [1, 1], [1, 1], 200]);
  await server.ok("PATCH", "/v1/workspace/retention", { trace_days: 10, transcript_days: 30 });
  expect(await left()).toEqual([[0, 0], [0, 1], [1, 1], 404]);
  expect(await server.ok("PATCH", "/v1/workspace/retention", { transcript_days: 10 })).toEqual({
    trace_days: 10,
    transcript_days: 10,
  });
  expect(await left()).toEqual([[0, 0], [0, 0], [1, 1], 404]);
});

test("logs and telemetry tell of requests and runs, and nothing of the person", async () => {
  const [collector, api] = [await loopbackApi(), await loopbackApi({ name: "private_answer" })];
  const observed = await startServerProcess({
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    PATCHBAY_LOG_LEVEL: "debug",
  });
  onTestFinished(() => observed.close());
  const own = new TestWorkspace(observed);
  const tool = await own.tool([get(`${api.url}/{{userdata.name}}`)]);
  const call = await own.call(
    { tools: [tool.ref] },
    { contact_key: "private_key", userdata: { name: "private_name" } },
  );
  const traceId = "ab".repeat(16);
  const { headers } = await observed.request(
    "POST",
    `${call.path}/tools/${tool.name}`,
    {},
    { headers: { traceparent: `00-${traceId}-${"cd".repeat(8)}-01` } },
  );
  await observed.request("GET", "/v1/contacts/private_key");
  await expect.poll(() => observed.output).toContain('"status":404');
  const { output } = observed;
  await observed.crash("SIGTERM");

  const lines = output
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({
      request_id: headers.get("x-request-id"),
      route: "/v1/calls/:id/tools/:name",
      status: 200,
    }),
  );
  const sent = (path) =>
    collector.requests.filter(({ url }) => url === path).map((request) => request.json());
  const spans = sent("/v1/traces").flatMap(({ resourceSpans }) => resourceSpans[0].scopeSpans[0].spans);
  expect(spans.filter((span) => span.traceId === traceId).map(({ name }) => name)).toEqual([
    "http",
    `run ${tool.name}`,
    "POST /v1/calls/:id/tools/:name",
  ]);
  expect(JSON.stringify(sent("/v1/metrics"))).toContain("patchbay.run.duration");
  expect(output + collector.requests.map(({ text }) => text).join()).not.toContain("private_");
});
