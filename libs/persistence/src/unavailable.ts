import { setTimeout as sleep } from "node:timers/promises";

/** PostgreSQL's classes for connections, resources, shutdowns and I/O; the system's; Prisma's. */
const CODES =
  /^(08|53|57P|58)\w+$|^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENOTFOUND|EAI_AGAIN)$|^P(100[128]|1017|2024|2037)$/;
/** `pg` gives its own failures no code, and Prisma passes them on as text. */
const MESSAGES =
  /Connection terminated|trying to connect|is not queryable|embedded database in|the database system is|terminating connection|No space left|File too large|quota exceeded/;

const PAUSE_MS = 250;
const PATIENCE_MS = 60_000;

/** Whether the database is out of reach or out of room, which is nobody's mistake and may pass. */
export function isDatabaseUnavailable(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return (
    ("code" in error && CODES.test(String(error.code))) ||
    MESSAGES.test(error.message) ||
    isDatabaseUnavailable(error.cause)
  );
}

/** Sits out an outage of up to a minute. `write` must be safe to repeat: one that failed may have committed. */
export async function persistently<Result>(write: () => Promise<Result>): Promise<Result> {
  for (const deadline = performance.now() + PATIENCE_MS; ; await sleep(PAUSE_MS)) {
    try {
      return await write();
    } catch (error) {
      if (!isDatabaseUnavailable(error) || performance.now() > deadline) throw error;
    }
  }
}
