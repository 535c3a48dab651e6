import type { Vault } from "@patchbay/catalog";
import { PatchbayError } from "@patchbay/definitions";
import type { CallReference } from "../live-calls.ts";

export const CALL_TOKEN_PREFIX = "pbcall_";

const VAULT_CONTEXT = "call-token";

export interface TokenClaims extends CallReference {
  /** Milliseconds since the epoch. */
  expiresAt: number;
}

/** A token is its claims, sealed: any server can check it with no query, and none stores it. */
export function sealCallToken(vault: Vault, claims: TokenClaims): string {
  return (
    CALL_TOKEN_PREFIX + Buffer.from(vault.seal(JSON.stringify(claims), VAULT_CONTEXT)).toString("base64url")
  );
}

/** Throws unless `token` is a current token of the call `callId`. */
export function checkCallToken(vault: Vault, token: string, callId: unknown): TokenClaims {
  const claims = openCallToken(vault, token);
  if (!claims) throw new PatchbayError("UNAUTHORIZED", "This call token is not valid.");
  if (claims.expiresAt <= Date.now()) throw new PatchbayError("UNAUTHORIZED", "This call token has expired.");
  if (claims.id !== callId) {
    throw new PatchbayError(
      "FORBIDDEN",
      "A call token reaches only the messages, userdata, end and socket of its own call.",
    );
  }
  return claims;
}

function openCallToken(vault: Vault, token: string): TokenClaims | undefined {
  const encoded = token.slice(CALL_TOKEN_PREFIX.length);
  const sealed = Buffer.from(encoded, "base64url").toString();
  try {
    const claims = JSON.parse(vault.open(sealed, VAULT_CONTEXT)) as TokenClaims;
    // Decoding forgives stray characters, which would give one token many spellings.
    return token === CALL_TOKEN_PREFIX + Buffer.from(sealed).toString("base64url") ? claims : undefined;
  } catch {
    return undefined;
  }
}
