import { createHmac, timingSafeEqual } from "node:crypto";
import { deriveKey } from "./derive-key.ts";

const VALID_MS = 30 * 60_000;

interface Recovery {
  /** Left out for the owner. */
  email?: string | undefined;
  issuedAt: number;
}

function sign(masterKey: Uint8Array, payload: string): string {
  return `${payload}.${createHmac("sha256", deriveKey(masterKey, "recovery")).update(payload).digest("base64url")}`;
}

/** Needs the master key and no database, so it works whether or not a server holds the embedded one. */
export function createRecoveryLink({
  masterKey,
  url,
  email,
}: {
  masterKey: Uint8Array;
  url: string;
  email?: string | undefined;
}): string {
  const recovery: Recovery = { email, issuedAt: Date.now() };
  return `${url}/recover#${sign(masterKey, Buffer.from(JSON.stringify(recovery)).toString("base64url"))}`;
}

export function readRecoveryToken(masterKey: Uint8Array, token: string): Recovery | undefined {
  const [payload = ""] = token.split(".");
  const [given, expected] = [Buffer.from(token), Buffer.from(sign(masterKey, payload))];
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
  const recovery = JSON.parse(Buffer.from(payload, "base64url").toString()) as Recovery;
  return Date.now() - recovery.issuedAt < VALID_MS ? recovery : undefined;
}
