import { toText } from "@patchbay/json";
import type { Render } from "./compile-value.ts";
import {
  compileWholeValue,
  isBlank,
  mayBeMissing,
  missingValueError,
  resolveNeeded,
  type IsOptionalArgument,
} from "./missing-values.ts";
import { parseTemplate } from "./parse-template.ts";
import { encodeUnsendable, percentEncode } from "./percent-encode.ts";
import { TemplateError, wholeToken, type Scope, type Template, type Token } from "./token.ts";

export interface RenderedUrl {
  /** Scheme and authority as rendered. Not validated. */
  base: string;
  /** Path and query, ready for the request line. */
  target: string;
}

const BASE = /^[^/?#]*(?:\/\/[^/?#]*)?/;
const DOT_SEGMENT = /^(?:\.|%2e){0,2}$/i;

/** Renders a URL so that each value stays inside the host label, path segment or query value of its token. */
export function compileUrl(
  url: string,
  query: Record<string, string>,
  isOptionalArgument: IsOptionalArgument,
): Render<RenderedUrl> {
  const template = parseTemplate(url.trim());
  const parameters = Object.entries(query).map(([name, value]) =>
    compileParameter(name, value, isOptionalArgument),
  );
  return (scope) => {
    let { base, target } = splitUrl(renderUrl(template, scope, isOptionalArgument));
    for (const render of parameters) {
      const pairs = render(scope);
      if (pairs !== "") target += separatorAfter(target) + pairs;
    }
    return { base, target };
  };
}

/** Unlike `new URL`, leaves the path and the query as they are written. */
export function splitUrl(url: string): RenderedUrl {
  const base = baseOf(url);
  const fragmentAt = url.indexOf("#");
  const target = encodeUnsendable(url.slice(base.length, fragmentAt === -1 ? undefined : fragmentAt));
  return { base, target: target.startsWith("/") ? target : `/${target}` };
}

/** The tokens that can choose where a request goes. */
export function findHostTokens(url: string): Token[] {
  const tokens: Token[] = [];
  let text = "";
  for (const part of parseTemplate(url.trim())) {
    if (baseOf(text) !== text) break;
    if (typeof part === "object") tokens.push(part);
    text += typeof part === "string" ? part : "x";
  }
  return tokens;
}

function baseOf(text: string): string {
  return BASE.exec(text)?.[0] ?? "";
}

function separatorAfter(target: string): string {
  if (!target.includes("?")) return "?";
  return target.endsWith("?") || target.endsWith("&") ? "" : "&";
}

function renderUrl(template: Template, scope: Scope, isOptionalArgument: IsOptionalArgument): string {
  let text = "";
  let droppedPair = false;
  const pathValues: { at: number; token: Token }[] = [];
  for (const [index, part] of template.entries()) {
    if (typeof part === "string") {
      text += droppedPair && part.startsWith("&") ? part.slice(1) : part;
      droppedPair = false;
      continue;
    }
    // An opening token may bring a path or a query, so only the text so far tells where a token lands.
    const isInQuery = text.includes("?") || text.includes("#");
    const pairAt = isInQuery ? startOfWholePair(text, template[index + 1]) : -1;
    const value =
      pairAt === -1
        ? resolveNeeded(part, scope, "the URL")
        : compileWholeValue(part, "the query", isOptionalArgument)(scope);
    const valueText = toText(value);
    const isOperators = part.root === "vars" || part.root === "secrets";
    if (index === 0) {
      text = valueText;
    } else if (isInQuery) {
      droppedPair = pairAt !== -1 && value === undefined;
      text = droppedPair ? text.slice(0, pairAt) : text + percentEncode(valueText);
    } else if (baseOf(text) === text) {
      text += isOperators ? valueText : hostLabel(part, valueText);
    } else {
      if (!isOperators || !valueText.includes("/")) pathValues.push({ at: text.length, token: part });
      text += isOperators ? valueText : percentEncode(valueText);
    }
  }
  for (const { at, token } of pathValues) assertRealSegment(text, at, token);
  return droppedPair ? text.slice(0, -1) : text;
}

function hostLabel(token: Token, text: string): string {
  if (/^[A-Za-z0-9-]+$/.test(text)) return text;
  throw new TemplateError(
    `{{${token.name}}} is in the URL's host, so it must be letters, digits and hyphens`,
  );
}

function assertRealSegment(url: string, at: number, token: Token): void {
  const start = url.lastIndexOf("/", at - 1) + 1;
  const [segment = ""] = url.slice(start).split(/[/?#]/, 1);
  if (!DOT_SEGMENT.test(segment)) return;
  throw new TemplateError(
    `{{${token.name}}} leaves a segment of the URL's path ${segment === "" ? "empty" : `as '${segment}'`}`,
  );
}

/** Where the `name=` pair starts if the token between `text` and `next` is all of its value; otherwise -1. */
function startOfWholePair(text: string, next: Template[number] | undefined): number {
  if (next !== undefined && (typeof next === "object" || !/^[&#]/.test(next))) return -1;
  const start = Math.max(text.indexOf("?"), text.lastIndexOf("&")) + 1;
  return !text.includes("#") && text.indexOf("=", start) === text.length - 1 ? start : -1;
}

function compileParameter(
  name: string,
  source: string,
  isOptionalArgument: IsOptionalArgument,
): Render<string> {
  const prefix = `${encodeOwnQueryText(name).replaceAll("=", "%3D")}=`;
  const template = parseTemplate(source);
  const token = wholeToken(template);
  if (token) {
    const resolve = compileWholeValue(token, "the query", isOptionalArgument);
    return (scope) => {
      const value = resolve(scope);
      if (!Array.isArray(value)) return value === undefined ? "" : prefix + percentEncode(toText(value));
      const elements = value.filter((element) => !isBlank(element));
      if (elements.length === 0 && !mayBeMissing(token) && !isOptionalArgument(token))
        throw missingValueError(token, "the query");
      return elements.map((element) => prefix + percentEncode(toText(element))).join("&");
    };
  }
  const parts = template.map((part) => (typeof part === "string" ? encodeOwnQueryText(part) : part));
  return (scope) =>
    prefix +
    parts
      .map((part) =>
        typeof part === "string" ? part : percentEncode(toText(resolveNeeded(part, scope, "the query"))),
      )
      .join("");
}

/** The author's text stays as written, but for what would end the value or be read as something else. */
function encodeOwnQueryText(text: string): string {
  return encodeUnsendable(text.replace(/[&#+]|%(?![0-9a-f]{2})/gi, percentEncode));
}
