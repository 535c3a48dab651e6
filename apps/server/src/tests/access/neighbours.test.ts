import { gate } from "@patchbay/testing/gate";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { code, get, say } from "@patchbay/testing/operations";
import { createTestClient } from "@patchbay/testing/test-client";
import { startTestServer } from "@patchbay/testing/test-server";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { expect, onTestFinished, test } from "vitest";

async function twoWorkspaces(settings = {}) {
  const server = await startTestServer(settings);
  onTestFinished(() => server.close());
  const other = createTestClient(() => server.url, await server.createWorkspace());
  const runner = async (client, operations) => {
    const { id } = await new TestWorkspace(client).tool(operations);
    return () => client.request("POST", `/v1/tools/${id}/run`);
  };
  return { server, other, runner };
}

test("a workspace with too many requests at once gets 429, and another does not", async () => {
  const { server, other, runner } = await twoWorkspaces({
    limits: { requestsPerSecond: 1000, requestsAtOnce: 2 },
  });
  const answer = gate();
  const slow = await loopbackApi(() => answer.opened.then(() => ({})));
  const [run, runOther] = [
    await runner(server, [get(slow.url)]),
    await runner(other, [get((await loopbackApi()).url)]),
  ];
  const held = [run(), run()];
  await Promise.all([slow.nextRequest(), slow.nextRequest()]);
  for (const { status, headers } of [await run(), await server.request("GET", "/trpc/tools.list")]) {
    expect({ status, retryAfter: headers.get("retry-after") }).toEqual({ status: 429, retryAfter: "1" });
  }
  expect((await runOther()).body).toMatchObject({ ok: true });
  expect(slow.requests).toHaveLength(2);
  answer.open();
  await Promise.all(held);
  expect((await run()).status).toBe(200);
});

test("a workspace past its rate gets 429, which uses up no Idempotency-Key", async () => {
  const { server, other } = await twoWorkspaces({ limits: { requestsPerSecond: 2, requestsAtOnce: 1000 } });
  const create = (n) =>
    server.request("POST", "/v1/tools", { name: `t${n}` }, { headers: { "idempotency-key": `k${n}` } });
  const answers = await Promise.all(Array.from({ length: 60 }, (_, n) => create(n)));
  const refused = answers.findIndex(({ status }) => status === 429);
  expect(answers[refused].body.message).toContain("2 requests a second");
  expect((await other.request("GET", "/v1/tools")).status).toBe(200);
  await expect.poll(async () => (await create(refused)).status, { timeout: 10_000, interval: 600 }).toBe(200);
});

test("one workspace's endless scripts leave workers for another's, and its slow DNS holds up only itself", async () => {
  const { server, other, runner } = await twoWorkspaces();
  const { id } = await server.ok("GET", "/v1/workspace");
  const lookup = gate();
  server.guards.grant(id, { resolve: () => lookup.opened.then(() => []) });
  const spin = await runner(server, [
    { kind: "code", config: { source_ts: "export default () => { for (;;); }", timeout: 20 } },
  ]);
  const resolve = await runner(server, [get("http://slow.example.com/")]);
  const runOther = await runner(other, [
    code("export default () => 1"),
    get((await loopbackApi()).url),
    say("Done."),
  ]);

  let finished = 0;
  const heavy = [...Array.from({ length: 20 }, spin), ...Array.from({ length: 20 }, resolve)].map((running) =>
    running.then(() => finished++),
  );
  for (const _ of [1, 2, 3]) expect((await runOther()).body.ok).toBe(true);
  expect(finished).toBe(0);
  lookup.open();
  await Promise.all(heavy);
});
