import * as store from "@patchbay/persistence";
import type { ChannelsContext } from "../channels-context.ts";
import { settleStrayCalls } from "../phone/settle-stray-calls.ts";
import { advanceBatch } from "./advance-batch.ts";
import { BATCH_QUEUE } from "./batch-queue.ts";

const ROUND_MS = 10_000;

/** Has this server place batches' calls. A regular round picks up retries, calling hours and what a crash left. */
export async function workOnPhoneCalls(context: ChannelsContext): Promise<{ close(): Promise<void> }> {
  const { database } = context;
  let isClosed = false;
  const advance = async (reference: store.BatchReference): Promise<void> => {
    if (!isClosed) await advanceBatch(context, reference);
  };
  const round = async (): Promise<void> => {
    await settleStrayCalls(context);
    for (const reference of await store.listUnfinishedBatches(database)) await advance(reference);
    await store.deleteAbandonedImports(database);
  };
  await database.jobs.work(BATCH_QUEUE, advance, { concurrency: 2 });
  context.detach(round());
  const stop = store.repeatEvery(ROUND_MS, round, context.onError);
  return {
    async close() {
      isClosed = true;
      await stop();
    },
  };
}
