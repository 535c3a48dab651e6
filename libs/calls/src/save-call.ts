import type { Item } from "@patchbay/definitions";
import { lockCall, writeCalls, type CallWrite } from "@patchbay/persistence";
import type { CallsContext } from "./calls-context.ts";
import { writeRecord } from "@patchbay/contacts";
import { signalChange } from "./follow-other-servers.ts";
import type { LiveCall } from "./live-call.ts";

/** Commits all that the call holds unsaved, together with `extra`. Nothing is acknowledged before this. */
export async function saveCall(
  context: CallsContext,
  call: LiveCall,
  extra: Pick<CallWrite, "assignment" | "trace" | "turn" | "event"> = {},
): Promise<void> {
  const write = Object.assign(unsavedOf(call), extra);
  const revisions = await context.writeCall(write);
  if (!revisions) await saveAfterEnd(context, call, write);
  else if (call.revision === revisions.from) call.revision = revisions.to;
  call.bag.markSaved(write.fields);
  call.transcript.markSaved(write.items);
  call.changed();
  signalChange(context, call);
}

export function unsavedOf(call: LiveCall): CallWrite & { items: Item[] } {
  return {
    callId: call.id,
    workspaceId: call.workspaceId,
    fields: call.bag.unsaved(),
    items: call.transcript.unsaved(),
  };
}

/** The call has already written its contact, so what comes late goes there as well. */
async function saveAfterEnd({ database }: CallsContext, call: LiveCall, write: CallWrite): Promise<void> {
  call.noteStatus("ended");
  await database.transaction(async (transaction) => {
    const { erased, neverConnected } = await lockCall(transaction, call.id);
    if (erased) return;
    await writeCalls(transaction, [write], true);
    if (write.fields.length > 0 && !neverConnected)
      await writeRecord(transaction, call, { fields: write.fields, mode: "merge" });
  });
}
