import { createHmac, timingSafeEqual } from "node:crypto";
import type { CallsContext } from "@patchbay/calls";
import { PatchbayError, secretNameIn } from "@patchbay/definitions";
import { findAgentWorkspace } from "@patchbay/persistence";
import type { PlatformAgent, Signature } from "./platform.ts";

/** The agent, if the request is signed with its key. Every refusal is the same, so that none tells which agents exist. */
export async function verifySignature(
  context: CallsContext,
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
