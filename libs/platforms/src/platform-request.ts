import { createHmac, timingSafeEqual } from "node:crypto";
import { invalid } from "@patchbay/catalog";
import {
  parseBounded,
  PatchbayError,
  secretNameIn,
  toFindings,
  type AgentConfig,
} from "@patchbay/definitions";
import { toText, type JsonObject, type JsonValue } from "@patchbay/json";
import { findAgentWorkspace } from "@patchbay/persistence";
import type { z } from "zod";
import type { ChannelsContext } from "@patchbay/channels";
import type { PlatformAgent } from "./platform-call.ts";

export interface PlatformRequest {
  body: JsonValue | undefined;
  header(name: string): string | undefined;
}

/** How a platform signs: HMAC-SHA256, in hex, over the body and a time. */
export interface Signature {
  header: string;
  /** Finds the groups `time` and `digest` in the header. */
  pattern: RegExp;
  millisecondsPerUnit: number;
  toleranceMs: number;
  signed(time: string, body: Buffer): (string | Buffer)[];
  /** The `{{secrets.NAME}}` token of the key. */
  keyIn(platforms: AgentConfig["platforms"]): string | undefined;
}

/** The agent, if the request is signed with its key. Every refusal is the same, so that none tells which agents exist. */
export async function verifySignature(
  context: ChannelsContext,
  signature: Signature,
  request: { agentId: string; header: string | undefined; body: Buffer },
): Promise<PlatformAgent> {
  const { agentId } = request;
  const { time = "", digest = "" } = signature.pattern.exec(request.header ?? "")?.groups ?? {};
  const isRecent =
    Math.abs(Date.now() - Number(time) * signature.millisecondsPerUnit) <= signature.toleranceMs;
  const workspaceId =
    isRecent && /^\w+$/.test(agentId) ? await findAgentWorkspace(context.database, agentId) : undefined;
  if (workspaceId !== undefined) {
    const name = secretNameIn(
      signature.keyIn((await context.catalog.agents.resolve(workspaceId, agentId)).config.platforms) ?? "",
    );
    const key = (await context.catalog.secrets.load(workspaceId, [name])).get(name);
    const hmac =
      key &&
      signature
        .signed(time, request.body)
        .reduce((sum, part) => sum.update(part), createHmac("sha256", key.value));
    if (hmac && timingSafeEqual(hmac.digest(), Buffer.from(digest, "hex")))
      return { context, workspaceId, agentId };
  }
  throw new PatchbayError(
    "UNAUTHORIZED",
    `The ${signature.header} header is missing, too old, or not made with the key in the live agent's config.platforms.`,
  );
}

export function readBody<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const { data, error } = parseBounded(schema, body);
  if (error) throw invalid("The request is not in the platform's format.", toFindings(error));
  return data;
}

export function toStrings(values: JsonObject): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, toText(value)]));
}
