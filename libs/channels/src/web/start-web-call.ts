import { createCall, sealCallToken } from "@patchbay/calls";
import type { CallToken, WebCallStart } from "@patchbay/definitions";
import type { ChannelsContext } from "../channels-context.ts";

const TOKEN_LIFETIME_MS = 2 * 60 * 60 * 1000;

export async function startWebCall(
  context: ChannelsContext,
  workspaceId: string,
  { readable_keys, writable_keys, video, ...start }: WebCallStart,
): Promise<CallToken> {
  const page = { readable_keys, writable_keys, video };
  const { id } = await createCall(context, { workspaceId, channel: "web", start, page });
  const expiresAt = Date.now() + TOKEN_LIFETIME_MS;
  return {
    id,
    token: sealCallToken(context.catalog.vault, { workspaceId, id, expiresAt }),
    url: `${context.publicUrl().replace(/^http/i, "ws")}/v1/calls/${id}/socket`,
    expires_at: new Date(expiresAt).toISOString(),
  };
}
