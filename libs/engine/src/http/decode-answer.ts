import { NetworkError } from "@patchbay/network-guard/network-error";

const CHARSET = /;\s*charset\s*=\s*"?([^\s";,]+)/i;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A body's text, in the charset that its `Content-Type` declares or else in UTF-8. */
export function decodeAnswer(
  { status, body }: { status: number; body: Uint8Array },
  contentType = "",
): string {
  const charset = CHARSET.exec(contentType)?.[1] ?? "utf-8";
  if (body.length === 0) return "";
  try {
    const decoder = charset === "utf-8" ? utf8 : new TextDecoder(charset, { fatal: true });
    // Unless it streams, Node 20 reads the € and the quotes of windows-1252 as control characters.
    return decoder.decode(body, { stream: decoder.encoding === "windows-1252" });
  } catch {
    throw new NetworkError("unreadable", `HTTP response is not text in the character set ${charset}`, {
      sent: true,
      status,
    });
  }
}
