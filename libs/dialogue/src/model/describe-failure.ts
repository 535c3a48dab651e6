import { APICallError } from "@ai-sdk/provider";
import { cutText } from "@patchbay/engine";

/** A provider's error, fit for a call's record. */
export function describeFailure(error: unknown, provider: { redact(text: string): string }): string {
  return cutText(provider.redact(describe(error)), 1000);
}

function describe(error: unknown): string {
  if (APICallError.isInstance(error) && (error.statusCode ?? 0) >= 300)
    return `status ${error.statusCode}: ${error.message}`;
  if (APICallError.isInstance(error) && error.cause instanceof Error) return error.cause.message;
  return error instanceof Error ? error.message : JSON.stringify(error);
}
