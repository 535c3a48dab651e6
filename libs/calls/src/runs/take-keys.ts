import type { Plan } from "@patchbay/engine";
import { findMarkHolders, lockCall, persistently, setMarks } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { digestOf } from "../digest-of.ts";
import type { LiveCall } from "../live-call.ts";
import { awaitRun } from "./stored-runs.ts";

/** The userdata keys that a tool both reads and writes. Two such runs side by side would lose one's change. */
export function keysChangedBy({ access }: Plan): string[] {
  return access.userdataWrites.filter((key) => access.readsAllUserdata || access.userdataReads.includes(key));
}

/** Waits until no run on another server has the turn at these keys, then takes it, and reads what they wrote. */
export async function takeKeysFromOtherServers(
  context: CallsContext,
  call: LiveCall,
  { runId, keys }: { runId: string; keys: string[] },
): Promise<void> {
  const { database } = context;
  if (database.embedded) return;
  const run = { callId: call.id, runId };
  const marks = keys.map((key) => `key:${digestOf(key)}`);
  const tryToTake = (): Promise<{
    state: Pick<LiveCall, "status" | "revision">;
    holderId: string | undefined;
  }> =>
    database.transaction(async (transaction) => {
      const state = await lockCall(transaction, call.id);
      const holders = await findMarkHolders(transaction, run, marks);
      const holder = holders.find(({ isRunning, serverId }) => isRunning && serverId !== database.serverId);
      if (!holder) await setMarks(transaction, run, { taken: marks });
      return { state, holderId: holder?.runId };
    });
  await persistently(async () => {
    for (;;) {
      const { state, holderId } = await tryToTake();
      if (holderId === undefined) return context.liveCalls.catchUp(call, state);
      await awaitRun(context, call.workspaceId, holderId);
    }
  });
}
