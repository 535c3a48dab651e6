import type { CallsContext } from "@patchbay/calls";
import type { ModelConfig } from "@patchbay/definitions";
import { OperationError } from "@patchbay/engine";
import type { KeyOwner } from "./connect.ts";
import { openModel } from "./open-model.ts";
import { streamReply, type Reply, type ReplyRequest } from "./stream-reply.ts";

/** One reply. A model that is missing, or whose key is, fails like one that is down. */
export async function askModel(
  context: CallsContext,
  owner: KeyOwner,
  { model, request }: { model: ModelConfig | null; request: ReplyRequest },
): Promise<Reply> {
  try {
    if (!model) throw new OperationError("tool_config", "the agent has no model");
    return await streamReply(await openModel(context, owner, model), request);
  } catch (error) {
    if (!(error instanceof OperationError)) throw error;
    return { text: "", toolCalls: [], usage: { input_tokens: 0, output_tokens: 0 }, failure: error.message };
  }
}
