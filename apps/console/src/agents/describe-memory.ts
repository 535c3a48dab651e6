import { loadsContactRecord, type AgentConfig } from "@patchbay/definitions";

export type Memory = AgentConfig["conversation"];

const list = new Intl.ListFormat("en");
const MAX_KEYS_NAMED = 8;

/** What a returning person's call starts with, or nothing if it starts clean. `keys` are those of their record, if known. */
export function describeMemory(conversation: Memory, keys?: string[]): string | undefined {
  const { context, summary_limit, transient_keys } = conversation;
  const record = keys
    ? nameKeys(keys.filter((key) => !transient_keys.includes(key)))
    : "their contact record";
  const known = [
    loadsContactRecord({ conversation }) && record,
    context === "summary" &&
      summary_limit > 0 &&
      `any summaries of their earlier calls (the newest ${summary_limit})`,
    context === "transcript" && "what was last said in their earlier calls",
  ];
  return known.filter(Boolean).join(", and ") || undefined;
}

function nameKeys(keys: string[]): string | undefined {
  if (keys.length === 0) return undefined;
  const others = keys.length - MAX_KEYS_NAMED;
  return `their ${list.format(others > 0 ? [...keys.slice(0, MAX_KEYS_NAMED), `${others} more`] : keys)}`;
}
