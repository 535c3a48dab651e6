import { saveCall, type CallsContext, type LiveCall } from "@patchbay/calls";
import type { NewEvent } from "@patchbay/definitions";
import { aboutCall, markModelFailed } from "@patchbay/persistence";

type Failure = Pick<Extract<NewEvent, { type: "model.failed" }>["data"], "task" | "error">;

/** Marks the call, and queues `model.failed` with whatever it has not stored yet. The person does not wait for it. */
export function reportModelFailure(context: CallsContext, call: LiveCall, failure: Failure): void {
  context.detach(markModelFailed(context.database, call.id));
  context.detach(
    saveCall(context, call, { event: { type: "model.failed", data: { ...aboutCall(call), ...failure } } }),
  );
}
