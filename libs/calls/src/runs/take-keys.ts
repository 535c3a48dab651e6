import type { Plan } from "@patchbay/engine";
import { findMarkHolders, lockCall, persistently, setMarks } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { digestOf } from "../digest-of.ts";
import type { LiveCall } from "../live-call.ts";
import { awaitRun } from "./stored-runs.ts";

/** Waits until no run on another server has the turn at a key that this one reads and then writes, then takes it, and reads what they wrote. */
export async function takeKeysFromOtherServers(
  context: CallsContext,
  call: LiveCall,
  { runId, plan: { access, flow } }: { runId: string; plan: Plan },
): Promise<void> {
  const { database } = context;
  const keys = access.userdataWrites.filter(
    (key) => access.readsAllUserdata || flow.userdataNeeded.includes(`userdata.${key}`),
  );
  if (database.embedded || keys.length === 0) return;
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
