import {
  ignoreErasure,
  createCall,
  DuplicateCallError,
  endCall,
  saveCall,
  type CallReference,
  type LiveCall,
} from "@patchbay/calls";
import { knownNumber } from "@patchbay/contacts";
import type { Batch, CallSummary, OutboundCall } from "@patchbay/definitions";
import { toText } from "@patchbay/json";
import * as store from "@patchbay/persistence";
import { BATCH_QUEUE } from "../batches/batch-queue.ts";
import type { ChannelsContext } from "../channels-context.ts";
import { refuse, requireLine } from "./numbers.ts";
import { callTwilio, CarrierError } from "./twilio-api.ts";
import { relayTwiml, webhookUrl } from "./twiml.ts";

/** Close reasons by Twilio's final `CallStatus`. */
export const FINAL_STATUSES = new Map([
  ["completed", "caller_hangup"],
  ["busy", "busy"],
  ["no-answer", "no_answer"],
  ["failed", "failed"],
  ["canceled", "cancelled"],
]);

export function externalIdOf(carrierSid: string): string {
  return `twilio:${carrierSid}`;
}

/** The call for one that comes in. Twilio may ask more than once. */
export async function receiveCall(
  context: ChannelsContext,
  line: store.PhoneLine & { agent_id: string },
  { sid, from }: { sid: string; from: string },
): Promise<CallReference> {
  const { workspaceId, agent_id } = line;
  const number = knownNumber(from, line.number);
  const system_vars = {
    direction: "inbound" as const,
    agent_phone_number: line.number,
    ...(number && { human_phone_number: number }),
  };
  const externalId = externalIdOf(sid);
  try {
    const { id } = await createCall(context, {
      workspaceId,
      channel: "phone",
      externalId,
      start: { agent_id, contact_key: number, system_vars },
    });
    await store.holdLeg(context.database, { callId: id, workspaceId, numberId: line.id, carrierSid: sid });
    return { workspaceId, id };
  } catch (error) {
    if (!(error instanceof DuplicateCallError)) throw error;
    return { workspaceId, id: (await store.findCallId(context.database, workspaceId, externalId)) ?? "" };
  }
}

export async function placeCall(
  context: ChannelsContext,
  workspaceId: string,
  { from, ...request }: OutboundCall,
): Promise<CallSummary> {
  const line = await requireLine(context, workspaceId, from);
  const call = await prepareCall(context, line, { request });
  await dial(context, line, call).catch(async (error: unknown) => {
    if (!(error instanceof CarrierError)) throw error;
    // It may be ringing, so it is no failure: the carrier's reports, or their absence, settle it.
    if (error.kind === "unknown") return;
    await finishPhoneCall(context, call, { reason: "failed", cause: error.message });
    refuse(error);
  });
  return store.readCallDetails(context.database, call.id);
}

/** Records a call before it is dialled, so that whatever happens next has a place to be known. */
export async function prepareCall(
  context: ChannelsContext,
  line: store.PhoneLine,
  {
    request: { to, ...start },
    id,
    batch,
  }: { request: Omit<OutboundCall, "from">; id?: string; batch?: Pick<Batch, "id" | "created_at"> },
): Promise<LiveCall> {
  const { workspaceId } = line;
  const system_vars = {
    direction: "outbound" as const,
    agent_phone_number: line.number,
    human_phone_number: to,
  };
  const call = await createCall(context, {
    workspaceId,
    id,
    channel: "phone",
    seededAt: batch && new Date(batch.created_at),
    start: { ...start, contact_key: start.contact_key ?? to, system_vars },
  });
  await store.holdLeg(context.database, {
    callId: call.id,
    workspaceId,
    numberId: line.id,
    batchId: batch?.id,
  });
  return call;
}

/** Asks the carrier once, and never again. Throws a `CarrierError`. */
export async function dial(context: ChannelsContext, line: store.PhoneLine, call: LiveCall): Promise<void> {
  const form = {
    To: call.setup.phone.human_phone_number ?? "",
    From: line.number,
    Twiml: relayTwiml(context, { numberId: line.id, call }),
    StatusCallback: webhookUrl(context, { numberId: line.id, callId: call.id }, "status"),
  };
  const { sid } = await callTwilio(context, line, { path: "/Calls.json", form });
  await store.noteCarrierSid(context.database, call.id, encodeURIComponent(toText(sid)));
}

/** Ends a call that is over at the carrier, unless it has ended here, and lets its batch go on. */
export async function finishPhoneCall(
  context: ChannelsContext,
  { workspaceId, id }: CallReference,
  { reason, cause }: { reason: string; cause?: string },
): Promise<void> {
  try {
    await context.liveCalls.use({ workspaceId, id }, async (call) => {
      if (cause !== undefined && call.isOpen) {
        call.transcript.add({ type: "error", message: cause });
        await saveCall(context, call);
      }
      if (call.status !== "ended") await endCall(context, call, { reason });
    });
  } catch (error) {
    ignoreErasure(error);
  }
  const batchId = await store.releaseLeg(context.database, id);
  if (batchId !== undefined) await context.database.jobs.send(BATCH_QUEUE, { workspaceId, id: batchId });
}
