import { PatchbayError, type Batch, type Outcome } from "@patchbay/definitions";
import * as store from "@patchbay/persistence";
import type { ChannelsContext } from "../channels-context.ts";
import { requireLine } from "../phone/numbers.ts";
import { dial, finishPhoneCall, prepareCall } from "../phone/phone-calls.ts";
import { CarrierError } from "../phone/twilio-api.ts";
import { BATCH_QUEUE } from "./batch-queue.ts";
import { isWithinHours } from "./calling-hours.ts";

/** Why a call never connected, by its close reason. After any other, the person may yet have picked up. */
const UNREACHED = new Map<string, Outcome>([
  ["no_answer", "no_answer"],
  ["busy", "busy"],
  ["failed", "failed"],
  ["cancelled", "cancelled"],
  ["erased", "cancelled"],
]);

/** Records the outcomes of a batch's ended calls, and places as many new ones as its pacing allows. */
export async function advanceBatch(context: ChannelsContext, reference: store.BatchReference): Promise<void> {
  const { batch, attempts } = await context.database.transaction((transaction) =>
    plan(context, transaction, reference),
  );
  // Detached, so that a slow carrier holds up no other batch.
  for (const attempt of attempts) context.detach(place(context, { ...reference, batch, attempt }));
}

async function plan(
  { database }: ChannelsContext,
  transaction: store.Queryable,
  reference: store.BatchReference,
): Promise<{ batch: Batch; attempts: store.Attempt[] }> {
  const read = async (): Promise<Batch> => (await store.findBatch(transaction, reference)) as Batch;
  await store.lockBatch(transaction, reference.id);
  const { max_attempts, retry_after: retrySeconds } = await read();
  const settled = (await store.listEndedAttempts(transaction, reference.id)).map(
    ({ position, attempts, closeReason, neverConnected }) => {
      const outcome = neverConnected ? (UNREACHED.get(closeReason) ?? "unknown") : "completed";
      // Only these two are certain not to have reached the person.
      const triesAgain = (outcome === "no_answer" || outcome === "busy") && attempts < max_attempts;
      return { position, status: triesAgain ? ("waiting" as const) : outcome };
    },
  );
  await store.settleRecipients(transaction, reference.id, { settled, retrySeconds });
  await store.releaseStaleReservations(transaction, reference.id);

  const batch = await read();
  if (batch.waiting + batch.calling === 0 && (batch.status === "running" || batch.status === "paused")) {
    await store.setBatchStatus(transaction, reference, { status: "completed" });
    const data = { batch_id: batch.id, total: batch.total, outcomes: batch.outcomes };
    await store.queueEvent(transaction, reference.workspaceId, { type: "batch.completed", data });
  }
  const count = Math.min(batch.waiting, batch.concurrency - batch.calling);
  if (batch.status !== "running" || count <= 0 || !isWithinHours(batch.calling_hours, new Date()))
    return { batch, attempts: [] };

  const reserved = await store.reserveAttempts(transaction, batch.id, { count, serverId: database.serverId });
  const erased = reserved
    .filter(({ recipient }) => !recipient)
    .map(({ position }) => ({ position, status: "cancelled" as const }));
  await store.settleRecipients(transaction, batch.id, { settled: erased, retrySeconds });
  if (erased.length > 0) await database.jobs.send(BATCH_QUEUE, reference, { transaction });
  return { batch, attempts: reserved };
}

/** An attempt is marked before it is dialled, so a crash can lose a call but never repeat one. */
async function place(
  context: ChannelsContext,
  { batch, attempt, ...reference }: store.BatchReference & { batch: Batch; attempt: store.Attempt },
): Promise<void> {
  if (!attempt.recipient) return;
  const { database } = context;
  const call = { workspaceId: reference.workspaceId, id: attempt.callId };
  let exists = false;
  try {
    const line = await requireLine(context, reference.workspaceId, batch.from);
    const request = { ...attempt.recipient, agent_id: batch.agent_id, vars: batch.vars };
    const prepared = await prepareCall(context, line, { request, id: call.id, batch });
    exists = true;
    if (await store.beginAttempt(database, attempt)) return await dial(context, line, prepared);
    await store.undoAttempt(database, attempt);
    await finishPhoneCall(context, call, { reason: "cancelled" });
  } catch (error) {
    if (!(error instanceof CarrierError || error instanceof PatchbayError)) throw error;
    const kind = error instanceof CarrierError ? error.kind : "blocked";
    if (kind === "unknown") return;
    if (kind === "blocked") {
      // Going on would use up the whole list on the same fault.
      await store.setBatchStatus(database, reference, { status: "paused", error: error.message });
      await store.undoAttempt(database, attempt);
    }
    if (exists) await finishPhoneCall(context, call, { reason: "failed", cause: error.message });
  }
}
