import { toText, tryParseJson, type JsonValue } from "@patchbay/json";
import type { Format } from "./body-format.ts";
import { escapeJson } from "./compile-json.ts";
import { percentEncode } from "./percent-encode.ts";
import { resolveToken, type Scope, type Template } from "./token.ts";

interface Surroundings {
  inJsonString: boolean;
  inCdata: boolean;
}

const ESCAPE: Record<Format, (value: JsonValue | undefined, surroundings: Surroundings) => string> = {
  json: (value, { inJsonString }) =>
    inJsonString ? escapeJson(toText(value)) : JSON.stringify(value ?? null),
  form: (value) => percentEncode(toText(value)),
  xml: (value, { inCdata }) =>
    inCdata ? `]]>${escapeXml(toText(value))}<![CDATA[` : escapeXml(toText(value)),
  text: toText,
};

const XML_ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&apos;",
};

function escapeXml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => XML_ENTITIES[character] ?? character);
}

/** Renders a body that is written as text, with each value escaped for its format. */
export function compileTextBody(template: Template): (scope: Scope, format: Format) => string {
  const apparent = apparentFormatOf(template);
  let surroundings: Surroundings = { inJsonString: false, inCdata: false };
  const parts = template.map((part) => {
    if (typeof part === "object") return { token: part, surroundings };
    surroundings = surroundingsAfter(part, surroundings);
    return part;
  });
  return (scope, format) => {
    const escape = ESCAPE[format === "text" ? apparent : format];
    let text = "";
    for (const part of parts) {
      text += typeof part === "string" ? part : escape(resolveToken(part.token, scope), part.surroundings);
    }
    return text;
  };
}

/** Many endpoints parse a body whatever its `Content-Type` says, so JSON and XML are escaped under any. */
function apparentFormatOf(template: Template): Format {
  const text = template
    .map((part) => (typeof part === "string" ? part : "0"))
    .join("")
    .trim();
  if (/^(?:\[\s*)*\{\s*"/.test(text) || Array.isArray(tryParseJson(text))) return "json";
  return /^<[?A-Za-z]/.test(text) && text.endsWith(">") ? "xml" : "text";
}

function surroundingsAfter(text: string, before: Surroundings): Surroundings {
  const quotes = text.replace(/\\./g, "").split('"').length - 1;
  const [opened, closed] = [text.lastIndexOf("<![CDATA["), text.lastIndexOf("]]>")];
  return {
    inJsonString: before.inJsonString !== (quotes % 2 === 1),
    inCdata: opened === closed ? before.inCdata : opened > closed,
  };
}
