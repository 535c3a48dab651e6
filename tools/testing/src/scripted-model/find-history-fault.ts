import type { ModelMessage } from "./script.ts";

/** Every vendor wants each tool call answered once, before anything else is said. */
export function findHistoryFault(messages: ModelMessage[]): string | undefined {
  const seenIds = new Set<string>();
  let unanswered: NonNullable<ModelMessage["toolCalls"]> = [];

  for (const { role, toolCallId, toolCalls = [] } of messages) {
    if (role === "tool") {
      // Google's ids are optional. Without them, a result answers the oldest open call.
      const index = unanswered.findIndex((call) => call.id === toolCallId);
      if (index === -1) return `The tool result ${toolCallId ?? "without an id"} answers no call.`;
      unanswered.splice(index, 1);
      continue;
    }
    if (unanswered.length > 0) break;
    for (const { id } of toolCalls) {
      if (id === undefined) continue;
      if (seenIds.has(id)) return `The tool call id ${id} is used twice.`;
      seenIds.add(id);
    }
    unanswered = [...toolCalls];
  }
  const [call] = unanswered;
  return call && `The tool call ${call.id ?? call.name} has no result right after it.`;
}
