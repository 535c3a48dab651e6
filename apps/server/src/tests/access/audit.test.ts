import { routes } from "@patchbay/api/routes";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { say } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { startCarrier } from "@patchbay/testing/start-carrier";
import { suiteServer } from "@patchbay/testing/suite-server";
import { expect, onTestFinished, test } from "vitest";

const { server, workspace } = await suiteServer({ logLevel: "silent" });

const TABLES = [
  "workspaces",
  "api_keys",
  "secrets",
  "tools",
  "tool_versions",
  "agents",
  "agent_versions",
  "phone_accounts",
  "phone_numbers",
  "webhooks",
  "webhook_deliveries",
  "audit_entries",
];

async function readTables() {
  const tables = {};
  for (const table of TABLES)
    tables[table] = await server.database.query(`SELECT row::text AS text FROM ${table} AS row ORDER BY 1`);
  return tables;
}

/** Runs `work` while every new row of the table fails: at once, or only as its transaction commits. */
async function whileRefusing(table, when, work) {
  await server.database.query(`
    CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''refused''; END';
    CREATE CONSTRAINT TRIGGER refuse AFTER INSERT ON ${table} INITIALLY ${when} FOR EACH ROW EXECUTE FUNCTION refuse()`);
  try {
    return await work();
  } finally {
    await server.database.query(`DROP TRIGGER refuse ON ${table}`);
  }
}

/** An input for each audited route, in an order in which each changes something. */
async function listChanges() {
  const carrier = await startCarrier();
  onTestFinished(() => carrier.close());
  const tool = await workspace.tool([say("Hi")]);
  const model = await scriptedModel([]);
  const agent = await workspace.agent({ tools: [tool.ref], model: model.config });
  // A draft that is the same as the live version would not be published.
  await server.ok("PATCH", `/v1/tools/${tool.id}`, { description: "Changed" });
  await server.ok("PATCH", `/v1/agents/${agent}`, { name: "Changed" });
  const { id: numberId, account_id } = await carrier.install(server, null);
  const [{ account_sid, auth_token, api_url }] = (await server.ok("GET", "/v1/phone-accounts")).items;
  const key = await server.ok("POST", "/v1/keys", { name: "Old", role: "viewer" });
  const { url } = await loopbackApi();
  const webhook = await server.ok("POST", "/v1/webhooks", { url, enabled: false });
  await server.ok("PATCH", "/v1/contacts/mei", { set: { a: 1 } });
  const [delivery] = (await server.ok("GET", `/v1/webhooks/${webhook.id}/deliveries`)).items;
  return {
    "keys.create": { name: "New", role: "viewer" },
    "keys.revoke": { id: key.id },
    "secrets.put": { name: "KEY", value: "a value" },
    "secrets.update": { name: "KEY", allowed_hosts: ["example.com"] },
    "secrets.delete": { name: "KEY" },
    "workspace.update": { name: "Renamed" },
    "workspace.updateRetention": { trace_days: 30 },
    "webhooks.create": { url, enabled: false },
    "webhooks.update": { id: webhook.id, url: `${url}/other` },
    "webhooks.redeliver": { id: webhook.id, delivery_id: delivery.id },
    "webhooks.delete": { id: webhook.id },
    "tools.publish": { id: tool.id },
    "agents.updatePin": { id: agent, tool_id: tool.id },
    "agents.publish": { id: agent },
    "agents.rollback": { id: agent, version: 1 },
    "tools.rollback": { id: tool.id, version: 1 },
    "numbers.put": { number: carrier.number, account_id, agent_id: agent },
    "numbers.delete": { id: numberId },
    "phoneAccounts.delete": { id: account_id },
    "phoneAccounts.connect": { account_sid, auth_token, api_url },
    "agents.delete": { id: agent },
    "tools.delete": { id: tool.id },
  };
}

test("no change stands without its audit entry", async () => {
  const changes = await listChanges();
  const forAdmins = routes.filter(({ role, method }) => role === "admin" && method !== "GET");
  expect(Object.keys(changes)).toEqual(expect.arrayContaining(forAdmins.map(({ name }) => name)));
  const audited = routes.filter((route) => route.audited).map(({ name }) => name);
  expect(new Set(audited)).toEqual(new Set(Object.keys(changes)));

  for (const [name, input] of Object.entries(changes)) {
    const send = async () => (await server.request("POST", `/trpc/${name}`, input)).status;
    const before = await readTables();
    expect(await whileRefusing("audit_entries", "IMMEDIATE", send), name).toBe(500);
    expect(await readTables(), name).toEqual(before);

    expect(await send(), name).toBe(200);
    const { audit_entries, ...after } = await readTables();
    expect(before, name).not.toMatchObject(after);
    expect(audit_entries, name).toHaveLength(before.audit_entries.length + 1);
    expect((await server.ok("GET", "/v1/workspace/audit")).items[0].action).toBe(name);
  }
}, 120_000);

test("no audit entry stands without its change", async () => {
  const before = await readTables();
  const { status } = await whileRefusing("secrets", "DEFERRED", () =>
    server.request("POST", "/v1/secrets", { name: "LOST", value: "a value" }),
  );
  expect(status).toBe(500);
  expect(await readTables()).toEqual(before);
});

const listAudit = async () => (await server.ok("GET", "/v1/workspace/audit")).items;

test("a request that changes nothing adds no entry", async () => {
  const key = await server.ok("POST", "/v1/keys", { name: "Twice", role: "viewer" });
  const revoked = await server.ok("DELETE", `/v1/keys/${key.id}`);
  const { url } = await loopbackApi();
  const { id, events } = await server.ok("POST", "/v1/webhooks", { url, enabled: false });
  const { name } = await server.ok("GET", "/v1/workspace");
  const retention = await server.ok("GET", "/v1/workspace/retention");
  const before = await listAudit();

  expect(await server.ok("DELETE", `/v1/keys/${key.id}`)).toEqual(revoked);
  for (const patch of [{}, { url, events, enabled: false }])
    expect(await server.ok("PATCH", `/v1/webhooks/${id}`, patch)).toMatchObject({ id, url, enabled: false });
  for (const patch of [{}, retention])
    expect(await server.ok("PATCH", "/v1/workspace/retention", patch)).toEqual(retention);
  expect(await server.ok("PATCH", "/v1/workspace", { name })).toMatchObject({ name });
  expect(await listAudit()).toEqual(before);
});

test("a secret that an import stores has an entry, without its value", async () => {
  const { id, key } = await server.ok("POST", "/v1/keys", { name: "Importer", role: "admin" });
  const command = "curl https://api.shop.example/a -H 'Authorization: Bearer live-1111'";
  await server.ok("POST", "/v1/imports/curl", { command }, { key });
  const [{ action, target, actor }] = await listAudit();
  expect({ action, target, actor }).toEqual({
    action: "secrets.put",
    target: { name: "SHOP_TOKEN", allowed_hosts: ["api.shop.example"] },
    actor: { type: "key", id, name: "Importer" },
  });
});
