import { setTimeout as sleep } from "node:timers/promises";
import type { CallEnd } from "@patchbay/definitions";
import * as store from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { toValues, writeRecord } from "@patchbay/contacts";
import { signalChange } from "../follow-other-servers.ts";
import { waitsToConnect, type LiveCall } from "../live-call.ts";
import { runHook } from "../runs/run-hook.ts";
import { AgentChangedError } from "../runs/claim-run.ts";
import type { Perform } from "../runs/execute-run.ts";
import { POLL_MS } from "../runs/stored-runs.ts";
import { unsavedOf } from "../save-call.ts";
import { createItem } from "../transcript.ts";

/** Its jobs are `CallReference`s, for whoever can write a summary. */
export const SUMMARY_QUEUE = "summarize-call";

const RUNS_GRACE_MS = 10_000;

export interface Ending extends CallEnd {
  reason: string;
  /** For the outputs of `on_exit`. Without it they are only traced. */
  perform?: Perform;
}

/** Ends a call and writes its contact. Any number of requests and servers may do so at once; it happens once. */
export async function endCall(context: CallsContext, call: LiveCall, ending: Ending): Promise<void> {
  await store.beginEnding(context.database, call.id, ending.reason);
  call.noteStatus("ending");
  await storeReport(context, call, ending);
  await waitForRuns(context, call);
  await runExitHook(context, call, ending.perform ?? (() => undefined));
  await context.database.transaction((transaction) => commitEnd(context, call, { transaction, ...ending }));
  call.noteStatus("ended");
  signalChange(context, call);
  if (call.assignment.agent.config.model) context.database.jobs.wake(SUMMARY_QUEUE);
}

async function waitForRuns({ database }: CallsContext, call: LiveCall): Promise<void> {
  const deadline = performance.now() + RUNS_GRACE_MS;
  while (performance.now() < deadline && (await store.hasRunsInFlight(database, call.id))) {
    const pause = sleep(POLL_MS);
    await (call.running.size > 0 ? Promise.race([pause, Promise.allSettled(call.running)]) : pause);
  }
}

async function runExitHook(context: CallsContext, call: LiveCall, perform: Perform): Promise<void> {
  for (;;) {
    await context.liveCalls.refresh(call);
    // An agent that never took the call has nothing to leave.
    if (call.status === "ended" || (waitsToConnect(call.channel) && !call.assignment.rendered)) return;
    try {
      await runHook(context, call, { hook: "on_exit", perform });
      return;
    } catch (error) {
      if (!(error instanceof AgentChangedError)) throw error;
    }
  }
}

/** Before `on_exit`, which may want them. A platform's report can also arrive after a tool has ended the call. */
async function storeReport(
  { database }: CallsContext,
  call: LiveCall,
  { summary, transcript = [] }: CallEnd,
): Promise<void> {
  if (summary === undefined && transcript.length === 0) return;
  await database.transaction(async (transaction) => {
    if ((await store.lockCall(transaction, call.id)).erased) return;
    if (summary !== undefined) await store.saveSummary(transaction, call.id, summary);
    if (
      transcript.length === 0 ||
      (await store.listItems(transaction, call.id)).some(({ type }) => type === "message")
    )
      return;
    const items = transcript.map(({ role, text }) => createItem({ type: "message", role, text }));
    await store.writeCalls(
      transaction,
      [{ callId: call.id, workspaceId: call.workspaceId, fields: [], items }],
      true,
    );
  });
}

async function commitEnd(
  context: CallsContext,
  call: LiveCall,
  { transaction, summary, transcript = [] }: CallEnd & { transaction: store.Queryable },
): Promise<void> {
  const { status, erased, neverConnected } = await store.lockCall(transaction, call.id);
  if (erased) return;
  if (status !== "ended") {
    await store.writeCalls(transaction, [unsavedOf(call)]);
    const final = (await store.loadCall(transaction, call.id)) as store.CallRecord;
    call.absorb(final);
    const { rendered } = final.assignment;
    // Its copy of earlier calls would outlive their retention.
    if (rendered?.history.length) {
      const assignment = { ...final.assignment, rendered: { ...rendered, history: [] } };
      await store.writeCalls(transaction, [
        { callId: call.id, workspaceId: call.workspaceId, fields: [], assignment },
      ]);
    }
    if (!neverConnected)
      await writeRecord(transaction, call, { fields: final.fields, mode: call.setup.contactWrite });
    const ended = {
      close_reason: await store.markEnded(transaction, call.id),
      userdata: toValues(final.fields),
    };
    await store.queueEvent(transaction, call.workspaceId, {
      type: "call.ended",
      data: { ...store.aboutCall(call), ...ended },
    });
  }
  if (
    summary === undefined &&
    call.assignment.agent.config.model &&
    (status !== "ended" || transcript.length > 0)
  ) {
    await context.database.jobs.send(
      SUMMARY_QUEUE,
      { workspaceId: call.workspaceId, id: call.id },
      { transaction, retryLimit: 3 },
    );
  }
}
