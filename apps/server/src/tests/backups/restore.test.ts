import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createRecoveryLink } from "@patchbay/accounts";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { post } from "@patchbay/testing/operations";
import { createTestDatabase } from "@patchbay/testing/test-database";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { expect, test } from "vitest";
import { readBackup } from "../../cli/read-backup.ts";
import { scratchFile, serve, settingsFor } from "../own-server.test-helper.ts";
import { patchbay } from "../patchbay-command.test-helper.ts";

const masterKey = randomBytes(32);
const newSettings = () =>
  settingsFor(createTestDatabase, { PATCHBAY_MASTER_KEY: masterKey.toString("base64") });
const password = "a long test password";

async function backUp(env) {
  const file = scratchFile();
  expect(await patchbay(["backup", file], { env })).toMatchObject({ status: 0, stderr: "" });
  return file;
}

async function restore(...words) {
  const env = await newSettings();
  const outcome = await patchbay(["restore", ...words], { env });
  expect(outcome).toMatchObject({ status: 0, stderr: "" });
  return { printed: outcome.stdout, server: await serve(env) };
}

test("a restore lets nobody back in unasked, and says who can get in", async () => {
  const env = await newSettings();
  const source = await serve(env);
  const workspaceId = (await source.ok("GET", "/v1/workspace")).id;
  const visit = (server, procedure, input, cookie = "") =>
    server.request("POST", `/trpc/${procedure}`, input, {
      key: null,
      headers: { cookie, "patchbay-workspace": workspaceId },
    });
  const cookieOf = ({ headers }) => headers.getSetCookie()[0].split(";")[0];
  const token = (await source.services.accounts.owner.createSetupLink("")).split("#")[1];
  const owner = cookieOf(
    await visit(source, "account.setUp", { token, name: "O", email: "o@example.com", password }),
  );
  const invite = async (email) =>
    (await visit(source, "invitations.create", { email, role: "admin" }, owner)).body.result.data.token;
  const member = cookieOf(
    await visit(source, "invitations.accept", { token: await invite("m@example.com"), name: "M", password }),
  );
  const invitation = await invite("i@example.com");
  const { key } = await source.ok("POST", "/v1/keys", { name: "Contractor", role: "admin" });
  const file = await backUp(env);

  const tryEveryWayIn = async (server) => ({
    key: (await server.request("GET", "/v1/tools", undefined, { key })).status,
    session: (await visit(server, "tools.list", {}, member)).status,
    password: (await visit(server, "account.signIn", { email: "m@example.com", password })).status,
    invitation: (await visit(server, "invitations.describe", { token: invitation })).status,
    bootstrapKey: (await server.request("GET", "/v1/tools")).status,
    owner: (await visit(server, "account.signIn", { email: "o@example.com", password })).status,
  });

  const { server, printed } = await restore(file);
  expect(await tryEveryWayIn(server)).toEqual({
    key: 401,
    session: 401,
    password: 401,
    invitation: 403,
    bootstrapKey: 200,
    owner: 200,
  });
  expect(printed).toMatch(
    /no longer work.*i@example.*Contractor.*m@example.*These work.*First key.*o@example/s,
  );
  const recovery = createRecoveryLink({ masterKey, url: "", email: "m@example.com" }).split("#")[1];
  const recovered = cookieOf(await visit(server, "account.recover", { token: recovery, password }));
  expect((await visit(server, "tools.list", {}, recovered)).status).toBe(200);

  const kept = await restore("--keep-access", file);
  expect(new Set(Object.values(await tryEveryWayIn(kept.server)))).toEqual(new Set([200]));
  expect(kept.printed).toMatch(/These work.*Contractor/s);
}, 180_000);

test("a call that was open in the backup writes its record, and sends nothing again", async () => {
  const env = await newSettings();
  const [source, clinic] = [await serve(env), await loopbackApi()];
  const workspace = new TestWorkspace(source);
  const [pay, report] = [
    await workspace.tool([post(`${clinic.url}/pay`)]),
    await workspace.tool([post(`${clinic.url}/exit`)]),
  ];
  const call = await workspace.call({ tools: [pay.ref], on_exit: report.ref }, { contact_key: "mei" });
  await call.patch({ set: { tier: "gold" } });
  const file = await backUp(env);
  await call.run(pay, {}, { tool_call_id: "tc" });
  await call.end();
  expect(clinic.requests).toHaveLength(2);

  const { server } = await restore("--keep-access", file);
  const retry = await server.request("POST", `${call.path}/tools/${pay.name}`, { tool_call_id: "tc" });
  expect(retry.status).toBe(409);
  await expect
    .poll(() => server.ok("GET", call.path), { timeout: 20_000 })
    .toMatchObject({ status: "ended", close_reason: "restored", contact_userdata: { tier: "gold" } });
  await server.ok("POST", `${call.path}/end`);
  expect(clinic.requests).toHaveLength(2);
}, 180_000);

test("a backup of the first release restores under the same rules", async () => {
  const stored = join(import.meta.dirname, "stored/0.0.0");
  const { credentials, openCall } = JSON.parse(readFileSync(join(stored, "expected.json"), "utf8"));
  // A test database is migrated already, beyond the backup's schema.
  const env = {
    ...credentials,
    PATCHBAY_DATA_DIR: scratchFile(),
    PATCHBAY_PORT: "0",
    PATCHBAY_LOG_LEVEL: "error",
  };
  expect(await patchbay(["restore", join(stored, "backup.gz")], { env })).toMatchObject({
    status: 0,
    stderr: "",
  });
  const server = await serve(env);
  await expect
    .poll(() => server.ok("GET", openCall, undefined, { key: env.PATCHBAY_BOOTSTRAP_KEY }), {
      timeout: 20_000,
    })
    .toMatchObject({ close_reason: "restored", contact_userdata: { tier: "gold" } });
}, 180_000);

test("large rows come back whole, and no entry holds many of them", async () => {
  const env = await newSettings();
  const source = await serve(env);
  await source.database.query(
    `INSERT INTO settings SELECT 'row ' || n, repeat('é"\\' || n, CASE WHEN n % 40 = 0 THEN 200000 ELSE 10 END)
     FROM generate_series(1, 450) AS n`,
  );
  const file = await backUp(env);
  for await (const entry of readBackup(file)) expect(JSON.stringify(entry).length).toBeLessThan(4_000_000);
  const digests = "SELECT name, md5(value) FROM settings WHERE name LIKE 'row %' ORDER BY name";
  const { server } = await restore(file);
  expect(await server.database.query(digests)).toEqual(await source.database.query(digests));
}, 180_000);
