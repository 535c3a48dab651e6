import type { LanguageModelV3Message, SharedV3ProviderOptions } from "@ai-sdk/provider";
import type { HistoryLine, Item, ItemOf } from "@patchbay/definitions";
import { isJsonObject } from "@patchbay/json";

type Content<Role> = Extract<LanguageModelV3Message, { role: Role }>["content"];

const STILL_RUNNING = "The tool is still running.";

export function toMessage({ role, text }: HistoryLine): LanguageModelV3Message {
  return role === "system" ? { role, content: text } : { role, content: [{ type: "text", text }] };
}

/**
 * Items as providers want them: each tool call directly followed by a result. So a line that was said while
 * tools ran joins the message that called them, and a system message from that time follows the results.
 */
export function toMessages(items: readonly Item[]): LanguageModelV3Message[] {
  const results = new Map(
    items.flatMap((item) => (item.type === "tool_result" ? [[item.call_item_id, item.text] as const] : [])),
  );
  const messages: LanguageModelV3Message[] = [];
  const usedIds = new Set<string>();
  let round: { calling: Content<"assistant">; answers: Content<"tool">; open: number } | undefined;

  const addToolCall = (item: ItemOf<"tool_call">): void => {
    if (!round) {
      const last = messages.at(-1);
      round = { calling: last?.role === "assistant" ? last.content : [], answers: [], open: 0 };
      if (last?.role !== "assistant") messages.push({ role: "assistant", content: round.calling });
      messages.push({ role: "tool", content: round.answers });
    }
    // Some models repeat their ids, and some providers refuse that.
    const toolCallId = usedIds.has(item.tool_call_id) ? item.id : item.tool_call_id;
    usedIds.add(toolCallId);
    const call = { toolCallId, toolName: item.name };
    const providerOptions = item.provider_data as SharedV3ProviderOptions | undefined;
    round.calling.push({
      type: "tool-call",
      ...call,
      input: isJsonObject(item.arguments) ? item.arguments : {},
      providerOptions,
    });
    round.answers.push({
      type: "tool-result",
      ...call,
      output: { type: "text", value: results.get(item.id) ?? STILL_RUNNING },
    });
    round.open++;
  };

  for (const item of items) {
    if (item.type === "tool_call") addToolCall(item);
    else if (item.type === "tool_result" && round && --round.open === 0) round = undefined;
    else if (item.type === "message" && item.text.trim() !== "") {
      if (item.role === "user") round = undefined;
      if (item.role === "assistant" && round)
        round.calling.splice(-round.answers.length, 0, { type: "text", text: `${item.text}\n` });
      else messages.push(toMessage(item));
    }
  }
  return messages;
}
