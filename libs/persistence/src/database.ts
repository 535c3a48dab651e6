import type { PrismaClient } from "./generated/client.ts";
import type { JobQueue } from "./jobs/job-queue.ts";

/** A PostgreSQL server, or the folder of the embedded database. */
export type DatabaseLocation = { url: string } | { dataDir: string };

/** A statement with a name is prepared once per connection. */
export type Statement = string | { name: string; text: string };

export interface Queryable {
  query<Row>(statement: Statement, values?: unknown[]): Promise<Row[]>;
}

export interface Database extends Queryable {
  prisma: PrismaClient;
  /**
   * The embedded database has one connection, and `work` holds it: query only through `transaction`, and
   * never await the network.
   */
  transaction<T>(work: (transaction: Queryable) => Promise<T>): Promise<T>;
  embedded: boolean;
  /** This process's row in `servers`. What it claimed is still running while `leased_until > now()`. */
  serverId: string;
  jobs: JobQueue;
  signals: Signals;
  close(): Promise<void>;
}

/** Hints between servers that something has changed. One can be lost, so nothing may depend on it alone. */
export interface Signals {
  send(subject: string): Promise<void>;
  /** Hears the signals of other servers. */
  listen(listener: (subject: string) => void): void;
}
