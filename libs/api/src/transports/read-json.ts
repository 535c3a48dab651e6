import { PatchbayError } from "@patchbay/definitions";
import { JsonTooDeepError, parseJson, type JsonValue } from "@patchbay/json";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Both transports read JSON here, so that both keep big integers and limit nesting. No text is no value. */
export function readJson(source: Buffer | string): JsonValue | undefined {
  try {
    const text = typeof source === "string" ? source : utf8.decode(source);
    return text.trim() === "" ? undefined : parseJson(text);
  } catch (error) {
    throw new PatchbayError("BAD_REQUEST", describe(error));
  }
}

function describe(error: unknown): string {
  if (error instanceof JsonTooDeepError) return `The request's ${error.message}.`;
  if (!(error instanceof SyntaxError)) return "The request is not valid UTF-8.";
  // The parser's own message may quote the text, and so a secret in it.
  const position = / at position \d+/.exec(error.message)?.[0] ?? "";
  return `The request is not valid JSON${position}.`;
}
