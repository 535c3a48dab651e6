import type { Database } from "../database.ts";

export class AttemptRepository {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Adds one in a single statement, so that attempts made at once are all counted. */
  async count(id: string, windowSeconds: number): Promise<{ count: number; secondsLeft: number }> {
    await this.#database.query("DELETE FROM password_attempts WHERE resets_at <= now()");
    const [attempts] = await this.#database.query<{ count: number; secondsLeft: number }>(
      `INSERT INTO password_attempts (id, count, resets_at) VALUES ($1, 1, now() + make_interval(secs => $2))
       ON CONFLICT (id) DO UPDATE SET count = password_attempts.count + 1
       RETURNING count, extract(epoch FROM resets_at - now())::float8 AS "secondsLeft"`,
      [id, windowSeconds],
    );
    return attempts as NonNullable<typeof attempts>;
  }

  async clear(prefix: string): Promise<void> {
    await this.#database.query("DELETE FROM password_attempts WHERE starts_with(id, $1)", [prefix]);
  }
}
