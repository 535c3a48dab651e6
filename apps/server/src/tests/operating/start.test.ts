import { randomBytes } from "node:crypto";
import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { createEmbeddedTestDatabase, createTestDatabase } from "@patchbay/testing/test-database";
import { describe, expect, onTestFinished, test } from "vitest";
import { readSettings, startServer, type Settings } from "../../index.ts";

async function prepare(create = createTestDatabase) {
  const { location, remove } = await create();
  onTestFinished(remove);
  const printed: string[] = [];
  const start = async (
    overrides: Partial<Settings> = {},
    print = (text: string) => void printed.push(text),
  ) => {
    const server = await startServer(
      { host: "127.0.0.1", port: 0, database: location, logLevel: "silent", ...overrides },
      print,
    );
    onTestFinished(() => server.close());
    return server;
  };
  return {
    location,
    start,
    printedKeys: () => Array.from(printed.join().matchAll(/API_KEY=(\w+)/g), ([, key]) => key),
  };
}

const get = (url: string, key: string) => fetch(url, { headers: { authorization: `Bearer ${key}` } });

describe("settings", () => {
  test("have defaults, also for empty variables", () => {
    expect(readSettings({ PATCHBAY_PORT: "", PATCHBAY_DATABASE_URL: "" })).toMatchObject({
      host: "127.0.0.1",
      port: 4400,
      database: { dataDir: join(process.cwd(), ".patchbay") },
    });
  });

  test.each([
    [{ PATCHBAY_PORT: "http" }, "PATCHBAY_PORT must be a number"],
    [{ PATCHBAY_MASTER_KEY: "c2hvcnQ=" }, "PATCHBAY_MASTER_KEY must be 32 bytes"],
    [{ PATCHBAY_BOOTSTRAP_KEY: "short" }, "PATCHBAY_BOOTSTRAP_KEY must be 32 or more"],
    [{ PATCHBAY_DATABASE_URL: "postgres://localhost/db" }, "PATCHBAY_MASTER_KEY is required"],
    [{ PATCHBAY_PUBLIC_URL: "example.com" }, "PATCHBAY_PUBLIC_URL must be"],
    [{ PATCHBAY_EGRESS_ALLOW: "127.0.0.1/99" }, "PATCHBAY_EGRESS_ALLOW"],
  ])("name the variable that is wrong in %j", (environment, message) => {
    expect(() => readSettings(environment)).toThrow(message);
  });
});

test("a bootstrap key makes one workspace, and the master key must then stay the same", async () => {
  const { location, start, printedKeys } = await prepare();
  const settings = { masterKey: randomBytes(32), bootstrapKey: "k".repeat(32) };
  const servers = await Promise.all(Array.from({ length: "url" in location ? 3 : 1 }, () => start(settings)));
  for (const { url } of servers) {
    expect((await fetch(`${url}/healthz`)).status).toBe(200);
    expect(await (await get(`${url}/v1/tools`, settings.bootstrapKey)).json()).toMatchObject({ items: [] });
  }
  expect(await servers[0].database.prisma.workspace.count()).toBe(1);
  expect(printedKeys()).toEqual([]);
  await Promise.all(servers.map((server) => server.close()));

  await expect(start({ masterKey: randomBytes(32) })).rejects.toThrow("master key");
  const { url } = await start({ ...settings, bootstrapKey: "o".repeat(32) });
  expect((await get(`${url}/v1/tools`, "o".repeat(32))).status).toBe(401);
});

test("a first embedded start makes a master key and a sample, whose key is printed once", async () => {
  const { location, start, printedKeys } = await prepare(createEmbeddedTestDatabase);
  await expect(start({}, () => expect.fail("cut off"))).rejects.toThrow("cut off");
  await (await start()).close();
  const server = await start();
  expect(printedKeys()).toHaveLength(1);
  expect(await server.database.prisma.workspace.count()).toBe(1);

  const [key] = printedKeys();
  const { catalog } = server.services;
  const { id } = await (await get(`${server.url}/v1/workspace`, key)).json();
  const { pins } = await catalog.agents.resolve(id, "agent_sample");
  const clean = { errors: [], warnings: [] };
  expect(await catalog.agents.validate(id, "agent_sample")).toEqual(clean);
  for (const toolId of Object.keys(pins)) expect(await catalog.tools.validate(id, toolId)).toEqual(clean);

  const headers = { authorization: "Bearer sample-clinic-api-key" };
  const answer = await server.guards
    .guardFor(id)
    .fetch("http://clinic.sample.internal/patients?phone=%2B15555550123", { headers });
  expect(await answer.json()).toMatchObject({ patient: { name: "Maya" } });
  expect(server.guards.guardFor("ws_other")).not.toBe(server.guards.guardFor(id));

  await server.close();
  const keyFile = join(location.dataDir, "master.key");
  expect((await stat(keyFile)).mode & 0o777).toBe(0o600);
  await rm(keyFile);
  await expect(start()).rejects.toThrow("master.key is missing");
});
