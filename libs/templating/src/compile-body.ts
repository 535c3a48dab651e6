import { isJsonObject, toText, type JsonValue } from "@patchbay/json";
import { compileJson, escapeJson } from "./compile-json.ts";
import { compileValue } from "./compile-value.ts";
import { parseTemplate } from "./parse-template.ts";
import { percentEncode } from "./percent-encode.ts";
import { resolveToken, wholeToken, type Scope, type Template } from "./token.ts";

export interface RenderedBody {
  text: string;
  /** Whether a value was serialized as JSON, which then is the default `Content-Type`. */
  isJson: boolean;
}

export type RenderBody = (scope: Scope, contentType: string | undefined) => RenderedBody | null;

type Format = "json" | "form" | "xml" | "text";

export function compileBody(source: JsonValue): RenderBody {
  if (typeof source === "string") {
    const template = parseTemplate(source);
    if (!wholeToken(template)) return compileTextBody(template);
  }
  const renderValue = compileValue(source);
  const renderJson = isJsonObject(source) ? compileJson(source) : undefined;
  return (scope, contentType) => {
    const format = formatOf(contentType);
    if (renderJson && format !== "form") return { text: renderJson(scope), isJson: true };
    return serialize(renderValue(scope), format);
  };
}

function serialize(value: JsonValue, format: Format): RenderedBody | null {
  if (value === null) return null;
  if (typeof value === "string") return { text: value, isJson: false };
  if (!isJsonObject(value) || format !== "form") return { text: JSON.stringify(value), isJson: true };
  const pairs = Object.entries(value).flatMap(([name, member]) => formPairs(percentEncode(name), member));
  return { text: pairs.join("&"), isJson: false };
}

function formatOf(contentType: string | undefined): Format {
  if (contentType === undefined) return "text";
  if (contentType === "application/json") return "json";
  const mediaType = (contentType.split(";", 1)[0] ?? "").trim().toLowerCase();
  if (mediaType === "application/x-www-form-urlencoded") return "form";
  if (/[/+-](?:nd)?json\b/.test(mediaType)) return "json";
  return /[/+]xml$/.test(mediaType) ? "xml" : "text";
}

function formPairs(encodedName: string, value: JsonValue): string[] {
  if (value === null) return [];
  if (typeof value !== "object") return [`${encodedName}=${percentEncode(toText(value))}`];
  return Object.entries(value).flatMap(([key, member]) =>
    formPairs(`${encodedName}[${percentEncode(key)}]`, member),
  );
}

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

function compileTextBody(template: Template): RenderBody {
  let surroundings: Surroundings = { inJsonString: false, inCdata: false };
  const parts = template.map((part) => {
    if (typeof part === "object") return { token: part, surroundings };
    surroundings = surroundingsAfter(part, surroundings);
    return part;
  });
  return (scope, contentType) => {
    const escape = ESCAPE[formatOf(contentType)];
    let text = "";
    for (const part of parts) {
      text += typeof part === "string" ? part : escape(resolveToken(part.token, scope), part.surroundings);
    }
    return { text, isJson: false };
  };
}

function surroundingsAfter(text: string, before: Surroundings): Surroundings {
  const quotes = text.replace(/\\./g, "").split('"').length - 1;
  const [opened, closed] = [text.lastIndexOf("<![CDATA["), text.lastIndexOf("]]>")];
  return {
    inJsonString: before.inJsonString !== (quotes % 2 === 1),
    inCdata: opened === closed ? before.inCdata : opened > closed,
  };
}
