import type { Queryable } from "./queryable.ts";

// Servers order their writes by the time, and their own clocks may differ. So each follows the database's.

/** With a reading every 3 s, few enough that two clocks drift by under a millisecond meanwhile. */
const KEPT_READINGS = 4;

/** Each is the database's time less `performance.now()`. A reading arrives late, so the largest is the best. */
let offsets: number[] = [];

/** Milliseconds since the epoch, with a fraction. The embedded database has this process's own clock. */
export function sharedNow(): number {
  return offsets.length === 0 ? Date.now() : performance.now() + Math.max(...offsets);
}

export async function readSharedClock(database: Queryable): Promise<void> {
  const [row] = await database.query<{ now: number }>({
    name: "read_shared_clock",
    text: "SELECT extract(epoch FROM clock_timestamp())::float8 * 1000 AS now",
  });
  if (row) offsets = [row.now - performance.now(), ...offsets].slice(0, KEPT_READINGS);
}

export async function startSharedClock(database: Queryable): Promise<void> {
  for (let reading = 0; reading < KEPT_READINGS; reading++) await readSharedClock(database);
}
