import { hash } from "node:crypto";
import { canonicalJson, type JsonValue } from "@patchbay/json";

/** Digests are stored, so each use must keep its encoding. */
export function digestOf(value: JsonValue, encoding: "base64" | "base64url" = "base64"): string {
  return hash("sha256", canonicalJson(value), encoding);
}
