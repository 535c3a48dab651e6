import type { Prisma } from "./generated/client.ts";

/** A statement with a name is prepared once per connection. */
export type Statement = string | { name: string; text: string };

/** Makes a change in one transaction. Whoever hands one to a service can add to that transaction, as the audit log does. */
export type Commit = <Result>(change: (transaction: Queryable) => Promise<Result>) => Promise<Result>;

/** The database, or one transaction in it. Code that is handed either works the same with both. */
export interface Queryable {
  /** For rows. It drops a `__proto__` key from JSON that it writes, so users' documents are written with SQL. */
  readonly prisma: Omit<Prisma.TransactionClient, `$${string}`>;
  /** For SQL, where one statement is the point. */
  query<Row>(statement: Statement, values?: unknown[]): Promise<Row[]>;
  /**
   * Begins a transaction, or joins the one that this is. The embedded database has one connection, and `work`
   * holds it: query only through `transaction`, and never await the network.
   */
  transaction: Commit;
  /** For caches and signals: runs `effect` once what was written is committed, which outside a transaction is now. */
  afterCommit(effect: () => unknown): Promise<void>;
}
