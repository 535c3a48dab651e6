import { finished } from "node:stream/promises";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";

const PATIENCE_MS = 5000;

/**
 * Lets a body that is too large finish arriving, unread, before it is refused. The refusal closes the
 * connection, and a client that is still sending would see a broken pipe in place of the limit.
 */
export async function discardLargeBody(
  { raw }: FastifyRequest,
  _: FastifyReply,
  error: FastifyError,
): Promise<void> {
  if (error.code !== "FST_ERR_CTP_BODY_TOO_LARGE") return;
  await finished(raw.resume(), { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {});
}
