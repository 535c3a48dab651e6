import type { Prisma } from "./generated/client.ts";

/** A statement with a name is prepared once per connection. */
export type Statement = string | { name: string; text: string };

/** The database, or one transaction in it. Code that is handed either works the same with both. */
export interface Queryable {
  /** For rows. */
  readonly prisma: Omit<Prisma.TransactionClient, `$${string}`>;
  /** For SQL, where one statement is the point. */
  query<Row>(statement: Statement, values?: unknown[]): Promise<Row[]>;
  /**
   * Begins a transaction, or joins the one that this is. The embedded database has one connection, and `work`
   * holds it: query only through `transaction`, and never await the network.
   */
  transaction<T>(work: (transaction: Queryable) => Promise<T>): Promise<T>;
  /** For caches and signals: runs `effect` once what was written is committed, which outside a transaction is now. */
  afterCommit(effect: () => unknown): Promise<void>;
}
