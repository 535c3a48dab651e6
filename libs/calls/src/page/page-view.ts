import type { Call, Item, ItemOf, PageRights } from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";

/** Only what the person and the agent said to each other. */
export function isShownToPage(item: Item): item is ItemOf<"message"> {
  return item.type === "message" && item.role !== "system";
}

export function readableBy(rights: PageRights | undefined, userdata: JsonObject): JsonObject {
  if (!rights) return {};
  if (!rights.readable_keys) return userdata;
  const readable = new Set(rights.readable_keys);
  return Object.fromEntries(Object.entries(userdata).filter(([key]) => readable.has(key)));
}

/** Names every field, so that one added to `Call` reaches no page until someone decides that it may. */
export function toPageView(call: Call, rights: PageRights | undefined): Call {
  return {
    id: call.id,
    channel: call.channel,
    status: call.status,
    close_reason: call.close_reason,
    agent_id: call.agent_id,
    agent_version: call.agent_version,
    current_agent_id: call.current_agent_id,
    created_at: call.created_at,
    ended_at: call.ended_at,
    userdata: readableBy(rights, call.userdata),
    items: call.items.filter(isShownToPage),
    contact_key: null,
    contact_userdata: {},
    summary: null,
    vars: {},
    system_vars: {},
    unloaded_keys: [],
    evicted_keys: [],
    turns: [],
    runs: [],
  };
}
