import { createTestDatabase, type TestDatabase } from "@patchbay/testing/test-database";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { type Database, openDatabase } from "../index.ts";

let place: TestDatabase;
let database: Database;
const errors: unknown[] = [];
const open = () => openDatabase(place.location, { onError: (error) => errors.push(error) });

beforeAll(async () => {
  place = await createTestDatabase();
  database = await open();
});

afterAll(async () => {
  await database.close();
  await place.remove();
});

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 45_000 });
const states = async (queue: string) =>
  (await database.query<{ state: string }>("SELECT state FROM pgboss.job WHERE name = $1", [queue])).map(
    ({ state }) => state,
  );

test("a job sent in a transaction exists only if that commits, even on a new queue", async () => {
  const send = (data: object, fail: boolean) =>
    database.transaction(async (transaction) => {
      await database.jobs.send("atomic", data, { transaction });
      if (fail) throw new Error("rolled back");
    });
  await expect(send({ lost: true }, true)).rejects.toThrow("rolled back");
  await send({ zebra: "\u0000", a: 1 }, false);

  const seen: string[] = [];
  await database.jobs.work("atomic", async (data) => void seen.push(JSON.stringify(data)));
  await eventually(async () => expect(await states("atomic")).toEqual([]));
  expect(seen).toEqual(['{"zebra":"\\u0000","a":1}']);
});

test("a backlog is drained once each, within the concurrency", async () => {
  const numbers = Array.from({ length: 300 }, (_, n) => n);
  for (const n of numbers) await database.jobs.send("backlog", { n });

  const seen: number[] = [];
  let active = 0;
  let peak = 0;
  const handler = async ({ n }: { n: number }) => {
    peak = Math.max(peak, ++active);
    await database.query("SELECT 1");
    active--;
    seen.push(n);
  };
  await database.jobs.work("backlog", handler, { concurrency: 3 });
  await eventually(() => expect(seen.toSorted((a, b) => a - b)).toEqual(numbers));
  expect(peak).toBe(3);
});

test("a failed job is reported, and retried only when asked", async () => {
  const attempts: string[] = [];
  await database.jobs.work<{ name: string }>("failing", async ({ name }) => {
    attempts.push(name);
    throw new Error(name);
  });
  await database.jobs.send("failing", { name: "once" });
  await database.jobs.send("failing", { name: "twice" }, { retryLimit: 1 });

  await eventually(async () => expect(await states("failing")).toEqual(["failed", "failed"]));
  expect(attempts.toSorted()).toEqual(["once", "twice", "twice"]);
  expect(errors.splice(0)).toHaveLength(3);
});

test("a queue's retry limit covers the jobs sent to it", async () => {
  const handler = vi.fn().mockRejectedValueOnce(new Error("flaky")).mockResolvedValue(undefined);
  await database.jobs.work("flaky", handler, { retryLimit: 2 });
  await database.jobs.send("flaky", {});
  await eventually(async () => expect(await states("flaky")).toEqual([]));
  expect(handler).toHaveBeenCalledTimes(2);
  expect(errors.splice(0)).toHaveLength(1);
});

test("a job waits for its start", async () => {
  const seen: object[] = [];
  await database.jobs.send("timed", { due: false }, { startAfter: new Date(Date.now() + 3_600_000) });
  await database.jobs.send("timed", { due: true });
  await database.jobs.work<object>("timed", async (data) => void seen.push(data));
  await eventually(async () => expect(await states("timed")).toEqual(["created"]));
  expect(seen).toEqual([{ due: true }]);
});

test("closing lets a running job finish", async () => {
  let finish: (() => void) | undefined;
  await database.jobs.work("slow", () => new Promise((resolve) => (finish = resolve)));
  await database.jobs.send("slow", {});
  await eventually(() => expect(finish).toBeDefined());

  const closing = database.close();
  finish?.();
  await closing;
  database = await open();
  expect(await states("slow")).toEqual([]);
  expect(errors).toEqual([]);
});

test("a repeated job runs", async () => {
  const handler = vi.fn(async () => {});
  await database.jobs.repeat("minutely", "* * * * *", handler);
  // pg-boss reads the schedule at a start, unless it did so in the last half minute.
  await database.query("UPDATE pgboss.version SET cron_on = NULL");
  await database.close();
  database = await open();
  await database.jobs.repeat("minutely", "* * * * *", handler);
  await eventually(() => expect(handler).toHaveBeenCalled());
});

test.runIf(process.env.PATCHBAY_TEST_DATABASE_URL)(
  "servers can start together on an empty database",
  async () => {
    const empty = await createTestDatabase();
    onTestFinished(empty.remove);
    const start = async () => {
      const server = await openDatabase(empty.location);
      onTestFinished(() => server.close());
      await Promise.all(
        ["a", "b", "c"].map((queue) => server.jobs.repeat(queue, "0 0 * * *", async () => {})),
      );
      return server;
    };
    const [first] = await Promise.all([start(), start(), start()]);
    expect(await first.query("SELECT id FROM servers WHERE leased_until > now()")).toHaveLength(3);

    // A lease that ran out during an outage is taken up again.
    await first.query("DELETE FROM servers");
    await eventually(async () => expect(await first.prisma.server.count()).toBe(3));
  },
);
