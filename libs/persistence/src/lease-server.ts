import { createId } from "./create-id.ts";
import type { Queryable } from "./database.ts";
import { repeatEvery } from "./repeat-every.ts";

const LEASE = "15 seconds";
const RENEWAL_MS = 3_000;

/** Tells other servers that this one is alive, until it is released or the process dies. */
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
  const stopRenewing = embedded ? undefined : repeatEvery(RENEWAL_MS, () => extend(LEASE), onError);

  return {
    id,
    async release() {
      await stopRenewing?.();
      await database.query("DELETE FROM servers WHERE id = $1", [id]);
    },
  };
}
