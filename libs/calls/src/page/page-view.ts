import type { Call, Item, ItemOf } from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";
import type { LiveCall } from "../live-call.ts";
import { isPageKey, toValues } from "@patchbay/contacts";

/** Only what the person and the agent said to each other. */
export function isShownToPage(item: Item): item is ItemOf<"message"> {
  return item.type === "message" && item.role !== "system";
}

/** All that a page may know of the userdata. Unless its token lists keys, that is what came from its own side. */
export function readableByPage({ setup: { page }, bag }: LiveCall): JsonObject {
  if (!page) return {};
  const listed = page.readable_keys && new Set(page.readable_keys);
  return toValues([...bag.fields.values()].filter((field) => listed?.has(field.key) ?? isPageKey(field)));
}

/** Names every field, so that one added to `Call` reaches no page until someone decides that it may. */
export function toPageView(call: Call, userdata: JsonObject): Call {
  return {
    id: call.id,
    channel: call.channel,
    status: call.status,
    close_reason: call.close_reason,
    agent_id: call.agent_id,
    agent_version: call.agent_version,
    current_agent_id: call.current_agent_id,
    turn_running: call.turn_running,
    created_at: call.created_at,
    ended_at: call.ended_at,
    userdata,
    items: call.items.filter(isShownToPage),
    contact_key: null,
    contact_userdata: {},
    summary: null,
    model_failed: false,
    handed_to: [],
    vars: {},
    system_vars: {},
    unloaded_keys: [],
    evicted_keys: [],
    turns: [],
    runs: [],
    runs_cursor: null,
  };
}
