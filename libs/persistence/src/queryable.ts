/** A statement with a name is prepared once per connection. */
export type Statement = string | { name: string; text: string };

export interface Queryable {
  query<Row>(statement: Statement, values?: unknown[]): Promise<Row[]>;
}

export interface PoolQueries extends Queryable {
  /**
   * The embedded database has one connection, and `work` holds it: query only through `transaction`, and
   * never await the network.
   */
  transaction<T>(work: (transaction: Queryable) => Promise<T>): Promise<T>;
}
