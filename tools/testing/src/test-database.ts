import { createHash, randomUUID } from "node:crypto";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type DatabaseLocation, openDatabase } from "@patchbay/persistence";
import pg from "pg";

const root = fileURLToPath(new URL("../../..", import.meta.url));

export interface TestDatabase {
  location: DatabaseLocation;
  /** Close the database first. */
  remove: () => Promise<void>;
}

/** A database of the test's own: on the PostgreSQL that `PATCHBAY_TEST_DATABASE_URL` names, or else embedded. */
export function createTestDatabase(
  serverUrl = process.env.PATCHBAY_TEST_DATABASE_URL,
): Promise<TestDatabase> {
  return serverUrl ? createOnServer(serverUrl) : createEmbeddedTestDatabase();
}

/** Copies a migrated template, since creating an embedded database takes seconds. */
export async function createEmbeddedTestDatabase(): Promise<
  TestDatabase & { location: { dataDir: string } }
> {
  const dataDir = await mkdtemp(join(tmpdir(), "patchbay-test-"));
  cpSync(await (template ??= findTemplate()), dataDir, { recursive: true });
  return { location: { dataDir }, remove: () => rm(dataDir, { recursive: true, force: true }) };
}

let template: Promise<string> | undefined;

async function findTemplate(): Promise<string> {
  const hash = createHash("sha256");
  // The manifest has the versions of PGlite and pg-boss, which also shape the files.
  for (const file of ["src/generated/migrations.ts", "package.json"]) {
    hash.update(readFileSync(join(root, "libs/persistence", file)));
  }
  const cache = join(root, "node_modules/.cache/patchbay");
  const folder = join(cache, `database-${hash.digest("hex").slice(0, 16)}`);
  if (existsSync(folder)) return folder;

  await mkdir(cache, { recursive: true });
  const draft = await mkdtemp(join(cache, "draft-"));
  try {
    await (await openDatabase({ dataDir: draft })).close();
    await rename(draft, folder);
  } catch (error) {
    // Another test process may have finished the same template first.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}

async function createOnServer(serverUrl: string): Promise<TestDatabase> {
  const name = `patchbay_test_${randomUUID().replaceAll("-", "")}`;
  await administer(serverUrl, `CREATE DATABASE ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return {
    location: { url: url.href },
    remove: () => administer(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}

async function administer(serverUrl: string, statement: string): Promise<void> {
  const client = new pg.Client(serverUrl);
  await client.connect();
  try {
    await client.query(statement);
  } finally {
    await client.end();
  }
}
