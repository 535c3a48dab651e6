import pg from "pg";
import type { Signals } from "./database.ts";
import type { Queryable } from "./queryable.ts";
import { repeatEvery } from "./repeat-every.ts";

const CHANNEL = "patchbay";
const RECONNECT_MS = 1000;

/** The embedded database has one server, and so nobody to tell. */
export const NO_SIGNALS: Signals = { send: async () => {}, listen: () => {} };

/** `LISTEN` needs a connection of its own, which is opened again whenever it is lost. */
export async function openSignals(
  config: pg.ClientConfig,
  { queries, serverId }: { queries: Queryable; serverId: string },
): Promise<Signals & { close(): Promise<void> }> {
  const listeners: ((subject: string) => void)[] = [];
  let client: pg.Client | undefined;

  async function connect(): Promise<void> {
    if (client) return;
    const connecting = new pg.Client(config);
    connecting
      .on("error", () => void connecting.end())
      .on("end", () => (client = client === connecting ? undefined : client));
    connecting.on("notification", ({ payload = "" }) => {
      const [sender, subject = ""] = payload.split(" ");
      if (sender !== serverId) for (const listener of listeners) listener(subject);
    });
    await connecting.connect();
    await connecting.query(`LISTEN ${CHANNEL}`);
    client = connecting;
  }

  await connect();
  // An outage is already reported by the queries that it fails.
  const stop = repeatEvery(RECONNECT_MS, connect, () => {});
  return {
    async send(subject) {
      await queries.query("SELECT pg_notify($1, $2)", [CHANNEL, `${serverId} ${subject}`]);
    },
    listen: (listener) => void listeners.push(listener),
    close: () => stop().then(() => client?.end()),
  };
}
