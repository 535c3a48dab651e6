import { createTestDatabase, type TestDatabase } from "@patchbay/testing/test-database";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createId, type Database, openDatabase, type Queryable } from "./index.ts";

let place: TestDatabase;
let database: Database;

beforeAll(async () => {
  place = await createTestDatabase();
  database = await openDatabase(place.location);
});

afterAll(async () => {
  await database.close();
  await place.remove();
});

const insert = { name: "insert_setting", text: "INSERT INTO settings (name, value) VALUES ($1, $2)" };
const exists = async (name: string) => (await database.prisma.setting.count({ where: { name } })) === 1;

test("concurrent queries, transactions and failures each get their own answer", async () => {
  const echo = { name: "echo", text: "SELECT $1::int AS n" };
  const fail = (n: number) => (error: Error) => (error.message.includes(`bad${n}`) ? n : error);
  const operations = [
    async (n: number) => (await database.query<{ n: number }>(echo, [n]))[0].n,
    async (n: number) =>
      Number((await database.prisma.setting.create({ data: { name: `m${n}`, value: `${n}` } })).value),
    (n: number) => database.transaction(async (tx) => (await tx.query<{ n: number }>(echo, [n]))[0].n),
    (n: number) => database.query(echo, [`bad${n}`]).catch(fail(n)),
    (n: number) => database.query(`SELECT bad${n}`).catch(fail(n)),
    (n: number) => database.transaction((tx) => tx.query(`SELECT bad${n}, $1::int`, [n])).catch(fail(n)),
    (n: number) => database.prisma.$queryRawUnsafe(`SELECT bad${n}`).catch(fail(n)),
    (n: number) =>
      database.transaction(async ({ prisma }) => (await prisma.$queryRaw`SELECT ${n}::int AS n`)[0].n),
  ];
  const numbers = Array.from({ length: 800 }, (_, n) => n);
  expect(await Promise.all(numbers.map((n) => operations[n % operations.length](n)))).toEqual(numbers);
});

test("a transaction that throws writes nothing", async () => {
  const attempt = database.transaction(async (transaction) => {
    await transaction.query(insert, ["thrown", ""]);
    throw new Error("changed my mind");
  });
  await expect(attempt).rejects.toThrow("changed my mind");
  expect(await exists("thrown")).toBe(false);
});

test.each([true, false])(
  "rows, SQL, joined work and effects share one fate (commits: %s)",
  async (commits) => {
    const name = `fate-${commits}`;
    const seenByEffect = [];
    const attempt = database.transaction(async (transaction) => {
      await transaction.afterCommit(async () => seenByEffect.push(await exists(name)));
      await transaction.transaction((joined) => joined.query(insert, [name, ""]));
      // Prisma would give a nested write a transaction of its own.
      const workspace = { create: { id: name, name, slug: name } };
      await transaction.prisma.tool.create({ data: { id: name, draft: {}, workspace } });
      expect(await transaction.prisma.setting.count({ where: { name } })).toBe(1);
      if (!commits) throw new Error("changed my mind");
    });
    expect(await attempt.catch((error) => error.message)).toBe(commits ? undefined : "changed my mind");
    const tools = await database.prisma.tool.count({ where: { id: name } });
    expect({ setting: await exists(name), tools, seenByEffect }).toEqual(
      commits
        ? { setting: true, tools: 1, seenByEffect: [true] }
        : { setting: false, tools: 0, seenByEffect: [] },
    );
  },
);

test("a transaction that swallows a failed statement does not pass for committed", async () => {
  const attempt = database.transaction(async (transaction) => {
    await transaction.query(insert, ["swallowed", ""]);
    await transaction.query(insert, ["swallowed", ""]).catch(() => {});
  });
  await expect(attempt).rejects.toThrow("rolled back");
  expect(await exists("swallowed")).toBe(false);
});

test("a transaction cannot be used after it ends", async () => {
  const leaked: Queryable = await database.transaction(async (transaction) => transaction);
  await expect(leaked.query("SELECT 1")).rejects.toThrow("already ended");
  expect(() => leaked.prisma).toThrow("already ended");
});

test("megabytes travel both ways intact", async () => {
  const text = "é😀x".repeat(1_000_000);
  const [row] = await database.query<{ text: string }>("SELECT $1::text AS text", [text]);
  expect(row.text === text).toBe(true);
});

test("a json column keeps key order and NUL, through Prisma and through SQL", async () => {
  const draft = { zebra: "a\u0000b", apple: { y: 1, x: [0.1, 1e21] }, m: null };
  const workspace = { create: { id: createId("ws"), name: "Clinic", slug: "clinic" } };
  const { id } = await database.prisma.tool.create({ data: { id: createId("tool"), draft, workspace } });

  const viaPrisma = await database.prisma.tool.findUniqueOrThrow({ where: { id } });
  const [viaSql] = await database.query<{ draft: unknown }>("SELECT draft FROM tools WHERE id = $1", [id]);
  expect(JSON.stringify(viaPrisma.draft)).toBe(JSON.stringify(draft));
  expect(JSON.stringify(viaSql.draft)).toBe(JSON.stringify(draft));
});

test("the server holds a lease until it closes", async () => {
  const leases = () => database.query("SELECT id FROM servers WHERE leased_until > now()");
  expect(await leases()).toEqual([{ id: database.serverId }]);
  await database.close();
  database = await openDatabase(place.location);
  expect(await leases()).toEqual([{ id: database.serverId }]);
});

test("ids sort in the order of their creation", () => {
  const ids = Array.from({ length: 10_000 }, () => createId("run"));
  expect(ids[0]).toMatch(/^run_[0-9a-f]{32}$/);
  expect([...new Set(ids)].sort()).toEqual(ids);
});
