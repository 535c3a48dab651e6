import { createId } from "./create-id.ts";
import type { Queryable } from "./queryable.ts";
import { repeatEvery } from "./repeat-every.ts";
import { readSharedClock, startSharedClock } from "./shared-clock.ts";

const LEASE = "15 seconds";
const RENEWAL_MS = 3_000;

/** Tells other servers that this one is alive, and keeps it on their clock, until it is released or the process dies. */
export async function leaseServer(
  database: Queryable,
  { embedded, onError }: { embedded: boolean; onError: (error: unknown) => void },
): Promise<{ id: string; release(): Promise<void> }> {
  const id = createId("srv");
  const extend = (duration: string) =>
    database.query(
      `INSERT INTO servers (id, leased_until) VALUES ($1, now() + $2::interval)
       ON CONFLICT (id) DO UPDATE SET leased_until = excluded.leased_until`,
      [id, duration],
    );

  // The folder's lock proves that every earlier server of an embedded database is dead, and that this one is not.
  await database.query("DELETE FROM servers WHERE $1 OR leased_until < now()", [embedded]);
  await extend(embedded ? "100 years" : LEASE);
  if (!embedded) await startSharedClock(database);
  const renew = (): Promise<void> => extend(LEASE).then(() => readSharedClock(database));
  const stopRenewing = embedded ? undefined : repeatEvery(RENEWAL_MS, renew, onError);

  return {
    id,
    async release() {
      await stopRenewing?.();
      await database.query("DELETE FROM servers WHERE id = $1", [id]);
    },
  };
}
