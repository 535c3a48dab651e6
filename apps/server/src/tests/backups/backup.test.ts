import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SEALED_COLUMNS } from "@patchbay/persistence";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, publish } from "@patchbay/testing/operations";
import { createEmbeddedTestDatabase, createTestDatabase } from "@patchbay/testing/test-database";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { expect, test } from "vitest";
import { scratchFile, serve, settingsFor } from "../own-server.test-helper.ts";
import { patchbay } from "../patchbay-command.test-helper.ts";

/** Leaves a call open whose tool needs a secret, beside a webhook and a stored answer. */
async function fill(server) {
  const [api, receiver] = [await loopbackApi({ ref: "B-\u0000-é" }), await loopbackApi()];
  await server.ok("POST", "/v1/secrets", {
    name: "KEY",
    value: "the-secret-value",
    allowed_hosts: ["127.0.0.1"],
  });
  await server.ok("POST", "/v1/webhooks", { url: receiver.url, events: ["call.ended"] });
  const workspace = new TestWorkspace(server);
  const tool = await workspace.tool([
    get(api.url, { headers: { Z: "{{secrets.KEY}}", A: "1" } }, publish("ref", "userdata")),
  ]);
  const call = await workspace.call({ tools: [tool.ref] }, { contact_key: "mei" });
  await call.run(tool, {}, { tool_call_id: "tc" });
  const repeatable = ["POST", "/v1/tools", { name: "once" }, { headers: { "idempotency-key": "k" } }];
  const before = { call: await call.read(), repeated: await server.ok(...repeatable) };

  return async function expectItAll(other) {
    expect({ call: await other.ok("GET", call.path), repeated: await other.ok(...repeatable) }).toEqual(
      before,
    );
    for (const tool_call_id of ["tc", "new"])
      await other.ok("POST", `${call.path}/tools/${tool.name}`, { tool_call_id });
    expect(api.requests.map(({ headers }) => headers.z)).toEqual(["the-secret-value", "the-secret-value"]);
    expect((await other.ok("POST", `${call.path}/end`)).contact_userdata).toEqual({ ref: "B-\u0000-é" });
    expect((await receiver.nextRequest()).json().type).toBe("call.ended");
  };
}

// On PostgreSQL, these two are the move to it and the move back.
test.each([
  ["an embedded database", createEmbeddedTestDatabase, createTestDatabase],
  ["this kind of database", createTestDatabase, createEmbeddedTestDatabase],
])(
  "a backup of %s, made while it serves, restores whole or not at all",
  async (_, createSource, createTarget) => {
    const master = { PATCHBAY_MASTER_KEY: randomBytes(32).toString("base64") };
    const [source, target, file] = [
      await settingsFor(createSource, master),
      await settingsFor(createTarget, master),
      scratchFile(),
    ];
    const expectItAll = await fill(await serve(source));
    expect(await patchbay(["backup", file], { env: source })).toMatchObject({ status: 0, stderr: "" });

    writeFileSync(`${file}.cut`, readFileSync(file).subarray(0, -200));
    expect(await patchbay(["restore", `${file}.cut`], { env: target })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/cannot be read|incomplete/),
    });
    expect(await patchbay(["restore", "--move", file], { env: target })).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect((await patchbay(["restore", file], { env: target })).stderr).toContain("not empty");
    await expectItAll(await serve(target));
  },
  180_000,
);

test("after a rotation all that was sealed opens with the new key, and the old one is refused", async () => {
  const [oldKey, newKey] = [randomBytes(32).toString("base64"), randomBytes(32).toString("base64")];
  const env = await settingsFor(createTestDatabase, {
    PATCHBAY_MASTER_KEY: oldKey,
    PATCHBAY_NEW_MASTER_KEY: newKey,
  });
  const server = await serve(env);
  const expectItAll = await fill(server);
  const sealed = await server.database.query(
    "SELECT table_name || '.' || column_name AS name FROM information_schema.columns WHERE column_name LIKE 'sealed%'",
  );
  expect(SEALED_COLUMNS).toEqual(expect.arrayContaining(sealed.map(({ name }) => name)));
  expect((await patchbay(["rotate-master-key"], { env })).stderr).toContain("Stop every server");
  await server.close();
  expect(await patchbay(["rotate-master-key"], { env })).toMatchObject({ status: 0 });
  await expect(serve(env)).rejects.toThrow("master key");
  await expectItAll(await serve({ ...env, PATCHBAY_MASTER_KEY: newKey }));
}, 180_000);

test("a generated key is replaced in its file", async () => {
  const env = await settingsFor(createEmbeddedTestDatabase);
  const server = await serve(env);
  const expectItAll = await fill(server);
  await server.close();
  const file = join(env.PATCHBAY_DATA_DIR, "master.key");
  const before = readFileSync(file, "utf8");
  expect(await patchbay(["rotate-master-key"], { env })).toMatchObject({ status: 0 });
  expect({
    unchanged: readFileSync(file, "utf8") === before,
    hasPartialFile: existsSync(`${file}.new`),
  }).toEqual({ unchanged: false, hasPartialFile: false });
  await expectItAll(await serve(env));
}, 180_000);
