import type { ToolExecutionOptions } from "ai";
import type { JsonValue } from "./json-value.ts";

/**
 * A `tool_call_id` that is the same only for the very same tool call, in whichever process. Some models number each
 * reply's calls from `call_0`, so a reply is told from the others by the messages that led to it.
 */
export async function toolCallKey(
  name: string,
  input: JsonValue,
  { toolCallId, messages }: ToolExecutionOptions,
): Promise<string> {
  const files: ArrayBuffer[] = [];
  function canonical(this: Record<string, unknown>, key: string, value: unknown): unknown {
    const original = this[key];
    if (original instanceof ArrayBuffer || ArrayBuffer.isView(original))
      return files.push(original as ArrayBuffer);
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    // A store of messages need not keep the order of keys.
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  }
  const json = JSON.stringify([toolCallId, name, input, messages], canonical);
  const digest = await crypto.subtle.digest("SHA-256", await new Blob([json, ...files]).arrayBuffer());
  const hex = Array.from(new Uint8Array(digest, 0, 16), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
  return `${toolCallId.slice(0, 200)}:${hex}`;
}
