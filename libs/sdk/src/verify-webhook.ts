import { PatchbayError } from "./errors.ts";
import type { WebhookEvent } from "./generated/types.ts";

export interface ReceivedWebhook {
  /** The body exactly as it arrived, before any JSON parsing. */
  body: string;
  headers: { get(name: string): string | null } | Record<string, string | string[] | undefined>;
  /** The `secret` that creating the webhook returned. */
  secret: string;
}

/** The request is not from Patchbay, was changed, or is too old. */
export class InvalidSignatureError extends PatchbayError {
  override name = "InvalidSignatureError";
}

const TOLERANCE_SECONDS = 5 * 60;

/** Checks a webhook's signature, per Standard Webhooks, and returns its event. Throws an `InvalidSignatureError`. */
export async function verifyWebhook({ body, headers, secret }: ReceivedWebhook): Promise<WebhookEvent> {
  const header = (name: string): string =>
    String(
      (typeof headers.get === "function" ? headers.get(name) : (headers as Record<string, string>)[name]) ??
        "",
    );
  const refusal = (cause: string): Error =>
    new InvalidSignatureError(`The webhook's ${cause}.`, { code: "INVALID_SIGNATURE" });
  const timestamp = header("webhook-timestamp");
  if (!(Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS))
    throw refusal("timestamp is missing, or off by more than 5 minutes");

  const key = await crypto.subtle.importKey(
    "raw",
    fromBase64(secret.replace(/^whsec_/, "")),
    { name: "HMAC", hash: "SHA-256" },
    false,
    ["verify"],
  );
  const signed = new TextEncoder().encode(`${header("webhook-id")}.${timestamp}.${body}`);
  for (const [, signature = ""] of header("webhook-signature").matchAll(/v1,([A-Za-z0-9+/]{43}=)/g)) {
    if (await crypto.subtle.verify("HMAC", key, fromBase64(signature), signed))
      return JSON.parse(body) as WebhookEvent;
  }
  throw refusal("signature does not match. Pass the raw body, and this webhook's own secret");
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
