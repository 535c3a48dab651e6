import { toText } from "@patchbay/json";
import { findLine, findStrayLegs, type PhoneLeg } from "@patchbay/persistence";
import type { ChannelsContext } from "../channels-context.ts";
import { FINAL_STATUSES, finishPhoneCall } from "./phone-calls.ts";
import { callTwilio, CarrierError } from "./twilio-api.ts";

/** Twilio lets a call ring for a minute. */
const OVERDUE_SECONDS = 180;

/** Twilio does not repeat a report that nobody took, so the calls that missed theirs are looked up. */
export async function settleStrayCalls(context: ChannelsContext): Promise<void> {
  const legs = await findStrayLegs(context.database, OVERDUE_SECONDS);
  const settle = async (leg: (typeof legs)[number]): Promise<void> => {
    const reason = leg.callStatus === "ended" ? "unknown" : await askCarrier(context, leg);
    if (reason !== undefined)
      await finishPhoneCall(context, { workspaceId: leg.workspaceId, id: leg.callId }, { reason });
  };
  // Side by side, so that one slow account does not hold up the rest.
  await Promise.all(legs.map((leg) => settle(leg).catch(context.onError)));
}

/** The close reason, or nothing while the call may still be going. */
async function askCarrier(
  context: ChannelsContext,
  leg: PhoneLeg & { callStatus: string; isOverdue: boolean },
): Promise<string | undefined> {
  const line = await findLine(context.database, { id: leg.numberId });
  if (!line || leg.carrierSid === null) return "unknown";
  try {
    const status = toText(
      (await callTwilio(context, line, { path: `/Calls/${leg.carrierSid}.json` })).status,
    );
    // Someone picked up, and the server that they talked to, or would have, was gone.
    return status === "completed" ? "connection_lost" : FINAL_STATUSES.get(status);
  } catch (error) {
    if (!(error instanceof CarrierError)) throw error;
    return leg.isOverdue ? "unknown" : undefined;
  }
}
