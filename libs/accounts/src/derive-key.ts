import { hkdfSync } from "node:crypto";

export function deriveKey(masterKey: Uint8Array, purpose: "sessions" | "recovery"): string {
  return Buffer.from(hkdfSync("sha256", masterKey, "", `patchbay ${purpose}`, 32)).toString("hex");
}
