import type { JobQueue } from "./jobs/job-queue.ts";
import type { Queryable } from "./queryable.ts";

/** A PostgreSQL server, or the folder of the embedded database. */
export type DatabaseLocation = { url: string } | { dataDir: string };

export interface Database extends Queryable {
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
