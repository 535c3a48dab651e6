import type pg from "pg";
import PgBoss from "pg-boss";
import type { Queryable } from "../queryable.ts";
import { pollQueue, type QueuePoller } from "./poll-queue.ts";

export interface JobQueue {
  /** Handles the queue's jobs, one at a time unless told otherwise. A failed job is retried only up to a `retryLimit`. */
  work<Data>(
    queue: string,
    handler: (data: Data) => Promise<void>,
    options?: { concurrency?: number; retryLimit?: number },
  ): Promise<void>;
  /** With a `transaction`, the job exists only if that commits. */
  send(
    queue: string,
    data: object,
    options?: { transaction?: Queryable; startAfter?: Date; retryLimit?: number },
  ): Promise<void>;
  /** Looks for jobs now. */
  wake(queue: string): void;
  /** Runs `handler` on one of the servers at each time that `cron` names, in UTC. */
  repeat(queue: string, cron: string, handler: () => Promise<void>): Promise<void>;
}

/** pg-boss stores `jsonb`, which refuses NUL and reorders keys, so a job's data travels as text. */
type Envelope = { json: string } | null;

/** pg-boss deadlocks when two connections create its schema or its queues at once. */
const LOCK_SCHEMA = "SELECT pg_advisory_xact_lock(hashtext('patchbay.jobs'))";

/** pg-boss's own `createQueue` can neither take that lock nor join a transaction. */
async function createQueue(db: PgBoss.Db, queue: string): Promise<void> {
  await db.executeSql(
    `WITH turn AS MATERIALIZED (${LOCK_SCHEMA}) SELECT pgboss.create_queue($1, $2) FROM turn`,
    [queue, { policy: "standard" }],
  );
}

export async function startJobQueue(
  pool: pg.Pool,
  {
    queries,
    embedded,
    onError,
  }: { queries: Queryable; embedded: boolean; onError: (error: unknown) => void },
): Promise<{ jobs: JobQueue; stop: () => Promise<void> }> {
  const shared: PgBoss.Db = { executeSql: (text, values) => pool.query(text, values) };
  const boss = new PgBoss({ db: shared, retryLimit: 0, retryDelay: 1, retryBackoff: true });
  boss.on("error", onError);

  if (embedded) {
    await boss.start();
    // The server of any active job is dead, so there is no need to wait for the job to expire.
    const { rows } = await pool.query("SELECT name, id FROM pgboss.job WHERE state = 'active'");
    for (const { name, id } of rows)
      await boss.fail(name, id, { message: "The server stopped during this job." });
  } else {
    await queries.transaction(async (transaction) => {
      await transaction.query(LOCK_SCHEMA);
      await boss.start();
    });
  }

  const pollers: { queue: string; poller: QueuePoller }[] = [];

  const jobs: JobQueue = {
    async work(queue, handler, { concurrency = 1, retryLimit = 0 } = {}) {
      await createQueue(shared, queue);
      await boss.updateQueue(queue, { name: queue, retryLimit });
      const handle = async ({ id, data }: PgBoss.Job<Envelope>) => {
        try {
          await handler(JSON.parse(data?.json ?? "null"));
        } catch (error) {
          onError(error);
          await boss.fail(queue, id);
          return;
        }
        // Not archived: its data may be about a person who is later erased.
        await boss.deleteJob(queue, id);
      };
      const fetch = (batchSize: number) => boss.fetch<Envelope>(queue, { batchSize });
      pollers.push({ queue, poller: pollQueue({ fetch, handle, concurrency, onError }) });
    },

    async send(queue, data, { transaction, startAfter, retryLimit } = {}) {
      const db: PgBoss.Db = transaction
        ? { executeSql: async (text, values) => ({ rows: await transaction.query(text, values) }) }
        : shared;
      const envelope: Envelope = { json: JSON.stringify(data) };
      // A job is due strictly after its start, and the embedded clock ticks only in milliseconds.
      const options = {
        db,
        startAfter: startAfter ?? "-1 second",
        ...(retryLimit !== undefined && { retryLimit }),
      };

      if ((await boss.send(queue, envelope, options)) === null) {
        // pg-boss drops a job for an unknown queue.
        await createQueue(db, queue);
        await boss.send(queue, envelope, options);
      }
      await (transaction ?? queries).afterCommit(() => jobs.wake(queue));
    },

    wake(queue) {
      for (const entry of pollers) if (entry.queue === queue) entry.poller.wake();
    },

    async repeat(queue, cron, handler) {
      await jobs.work(queue, () => handler());
      await boss.schedule(queue, cron);
    },
  };

  return {
    jobs,
    async stop() {
      await Promise.all(pollers.map(({ poller }) => poller.stop()));
      await boss.stop({ graceful: false });
    },
  };
}
