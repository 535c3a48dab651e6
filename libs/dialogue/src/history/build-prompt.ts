import type { LanguageModelV3Message, LanguageModelV3Prompt } from "@ai-sdk/provider";
import type { HistoryLine, Item, ModelConfig } from "@patchbay/definitions";
import { toMessage, toMessages } from "./to-messages.ts";
import { visibleItems } from "./visible-items.ts";

export interface PromptSource {
  provider: ModelConfig["provider"];
  prompt: string;
  /** Of earlier calls. */
  history: HistoryLine[];
  items: readonly Item[];
  /** For this reply only. */
  instruction?: string | undefined;
}

/** All that the model is shown for its next reply. */
export function buildPrompt({
  provider,
  prompt,
  history,
  items,
  instruction,
}: PromptSource): LanguageModelV3Prompt {
  const visible = visibleItems(items);
  const summaries = history
    .filter(({ role }) => role === "system")
    .map(({ at, text }) => `- ${at?.slice(0, 10)}: ${text}`);
  const earlierLines = history.filter(({ role, text }) => role !== "system" && text.trim() !== "");
  const system = [
    prompt,
    summaries.length > 0 &&
      `Summaries of earlier calls with this person, oldest first:\n${summaries.join("\n")}`,
    earlierLines.length > 0 && "The conversation opens with lines from earlier calls with this person.",
    visible.summary && `Another agent has handed this call to you. What happened so far:\n${visible.summary}`,
    visible.isCut && "The start of this call is too long ago to be shown.",
  ].filter(Boolean);

  const messages = [
    ...earlierLines.map(toMessage),
    ...(earlierLines.length > 0 ? [note("The present call starts here.")] : []),
    ...toMessages(visible.items),
  ];
  if (instruction !== undefined) messages.push(note(instruction));
  // A provider would take a final line of the agent's as text to continue.
  else if (messages.length === 0 || messages.at(-1)?.role === "assistant")
    messages.push(note("It is your turn to speak."));

  const needsUserTurns = provider === "anthropic" || provider === "google";
  if (needsUserTurns && messages[0]?.role === "assistant") messages.unshift(note("The call starts."));
  return [
    ...(system.length > 0 ? [note(system.join("\n\n"))] : []),
    ...(needsUserTurns ? messages.map(withoutSystemRole) : messages),
  ];
}

function note(content: string): LanguageModelV3Message {
  return { role: "system", content };
}

/** For providers that take a system message only at the start. The person cannot write the tag themselves. */
function withoutSystemRole(message: LanguageModelV3Message): LanguageModelV3Message {
  const defuse = (text: string): string => text.replace(/<(?=\s*\/?\s*system)/gi, "&lt;");
  if (message.role === "system")
    return toMessage({ role: "user", text: `<system>${defuse(message.content)}</system>` });
  if (message.role !== "user") return message;
  return {
    ...message,
    content: message.content.map((part) =>
      part.type === "text" ? { ...part, text: defuse(part.text) } : part,
    ),
  };
}
