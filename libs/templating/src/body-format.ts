import type { JsonValue } from "@patchbay/json";

export type Format = "json" | "form" | "xml" | "text";

export function formatOf(contentType: string | undefined): Format {
  if (contentType === undefined) return "text";
  if (contentType === "application/json") return "json";
  const mediaType = (contentType.split(";", 1)[0] ?? "").trim().toLowerCase();
  if (mediaType === "application/x-www-form-urlencoded") return "form";
  if (/[/+-](?:nd)?json\b/.test(mediaType)) return "json";
  return /[/+]xml$/.test(mediaType) ? "xml" : "text";
}

/** Why a body cannot be written under this `Content-Type`, if there is a reason. */
export function findBodyProblem(body: JsonValue, contentType: string | undefined): string | undefined {
  if (typeof body !== "object" || body === null || contentType === undefined) return undefined;
  const format = formatOf(contentType);
  if (format === "json" || (format === "form" && !Array.isArray(body))) return undefined;
  return `the body is ${Array.isArray(body) ? "an array" : "an object"}, which cannot be sent as ${contentType}; write it as a string, or use a JSON Content-Type`;
}
