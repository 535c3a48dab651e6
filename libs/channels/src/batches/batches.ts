import { assertCanStart } from "@patchbay/calls";
import { batchLine, invalid } from "@patchbay/catalog";
import {
  notFound,
  PatchbayError,
  type Batch,
  type BatchInput,
  type Page,
  type PageInput,
  type Recipient,
  type RecipientFilter,
} from "@patchbay/definitions";
import * as store from "@patchbay/persistence";
import type { ChannelsContext } from "../channels-context.ts";
import { requireLine } from "../phone/numbers.ts";
import { BATCH_QUEUE } from "./batch-queue.ts";
import { findHeader } from "./read-csv.ts";
import { readRecipients } from "./read-recipients.ts";

/** Nothing is dialled unless every recipient is sound. */
export async function createBatch(
  context: ChannelsContext,
  workspaceId: string,
  input: BatchInput,
): Promise<Batch> {
  const {
    recipients: _recipients,
    csv,
    default_country: _country,
    allow_repeats: _repeats,
    ...given
  } = input;
  const { recipients, problems } = await readRecipients(input);
  if (problems.length > 0) throw invalid("The recipients cannot be called.", problems);
  assertCanStart((await context.catalog.agents.resolve(workspaceId, input.agent_id)).config, "phone", input);
  await context.catalog.wiring.check(workspaceId, { action: "connect", line: batchLine(input) });
  await requireLine(context, workspaceId, input.from);
  const settings = { ...given, delimiter: csv === undefined ? ("," as const) : findHeader(csv).delimiter };
  const reference = {
    workspaceId,
    id: await store.insertBatch(context.database, workspaceId, { settings, recipients }),
  };
  await context.database.jobs.send(BATCH_QUEUE, reference);
  return getBatch(context, reference);
}

export function listBatches(
  { database }: ChannelsContext,
  workspaceId: string,
  page: PageInput,
): Promise<Page<Batch>> {
  return store.listBatches(database, workspaceId, page);
}

export async function listRecipients(
  context: ChannelsContext,
  reference: store.BatchReference,
  page: RecipientFilter,
): Promise<Page<Recipient>> {
  return store.listRecipients(context.database, await getBatch(context, reference), page);
}

export async function getBatch(
  { database }: ChannelsContext,
  reference: store.BatchReference,
): Promise<Batch> {
  const batch = await store.findBatch(database, reference);
  if (!batch) throw notFound("batch", reference.id);
  return batch;
}

/** Pauses, resumes or cancels. Calls that are under way go on. */
export async function steerBatch(
  context: ChannelsContext,
  reference: store.BatchReference,
  status: "paused" | "running" | "cancelled",
): Promise<Batch> {
  await store.setBatchStatus(context.database, reference, { status });
  const batch = await getBatch(context, reference);
  if (batch.status === "completed" || (batch.status === "cancelled" && status !== "cancelled")) {
    throw new PatchbayError("CONFLICT", `The batch is already ${batch.status}.`);
  }
  if (status === "running") await context.database.jobs.send(BATCH_QUEUE, reference);
  return batch;
}
