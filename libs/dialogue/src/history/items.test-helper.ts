import { createItem } from "@patchbay/calls";
import type { Item, ItemOf } from "@patchbay/definitions";
import type { JsonValue } from "@patchbay/json";

export const user = (text: string): Item => createItem({ type: "message", role: "user", text });
export const agent = (text: string): Item => createItem({ type: "message", role: "assistant", text });
export const system = (text: string): Item => createItem({ type: "message", role: "system", text });

export const toolCall = (id: string, args: JsonValue = {}): Item =>
  createItem({ type: "tool_call", tool_call_id: id, name: "book", arguments: args });

export const toolResult = ({ id }: Item, text: string): Item =>
  createItem({ type: "tool_result", call_item_id: id, run_id: null, ok: true, text });

export const handoff = (shown: Pick<ItemOf<"handoff">, "context" | "summary" | "recent_turns">): Item =>
  createItem({ type: "handoff", agent_id: "agent_1", agent_name: "billing", ...shown });
