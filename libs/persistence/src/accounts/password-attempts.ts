import type { Database } from "../database.ts";

/** Adds one in a single statement, so that attempts made at once are all counted. */
export async function countAttempt(
  database: Database,
  id: string,
  windowSeconds: number,
): Promise<{ count: number; secondsLeft: number }> {
  await database.query("DELETE FROM password_attempts WHERE resets_at <= now()");
  const [attempts] = await database.query<{ count: number; secondsLeft: number }>(
    `INSERT INTO password_attempts (id, count, resets_at) VALUES ($1, 1, now() + make_interval(secs => $2))
     ON CONFLICT (id) DO UPDATE SET count = password_attempts.count + 1
     RETURNING count, extract(epoch FROM resets_at - now())::float8 AS "secondsLeft"`,
    [id, windowSeconds],
  );
  return attempts as NonNullable<typeof attempts>;
}

export async function clearAttempts(database: Database, prefix: string): Promise<void> {
  await database.query("DELETE FROM password_attempts WHERE starts_with(id, $1)", [prefix]);
}
