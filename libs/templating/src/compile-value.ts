import { isJsonObject, setMember, toText, type JsonObject, type JsonValue } from "@patchbay/json";
import { wholeTokenOf } from "./find-tokens.ts";
import { resolveNeeded } from "./missing-values.ts";
import { parseTemplate } from "./parse-template.ts";
import { resolveToken, wholeToken, type Scope, type Template } from "./token.ts";

export type Render<Result> = (scope: Scope) => Result;

/** Renders to text, whatever the types of the values. */
export function compileText(source: string): Render<string> {
  return textRenderer(parseTemplate(source));
}

/** For text that goes into a request, where a token with no value fails. `place` names it in that error. */
export function compileNeededText(source: string, place: string): Render<string> {
  return textRenderer(parseTemplate(source), (token, scope) => resolveNeeded(token, scope, place));
}

function textRenderer(template: Template, resolve = resolveToken): Render<string> {
  return (scope) => {
    let text = "";
    for (const part of template) text += typeof part === "string" ? part : toText(resolve(part, scope));
    return text;
  };
}

/** Renders the strings of a JSON value at every depth. A string that is one token keeps its value's type. */
export function compileValue(source: JsonValue): Render<JsonValue> {
  if (typeof source === "string") {
    const template = parseTemplate(source);
    const token = wholeToken(template);
    return token ? (scope) => resolveToken(token, scope) ?? null : textRenderer(template);
  }
  if (Array.isArray(source)) {
    const elements = source.map(compileValue);
    return (scope) => elements.map((render) => render(scope));
  }
  return isJsonObject(source) ? compileObject(source) : () => source;
}

/** Whether an object leaves out the member with this source when it has no value. */
export function isOptionalMember(source: JsonValue): boolean {
  return wholeTokenOf(source)?.optional === true;
}

function compileObject(source: JsonObject): Render<JsonObject> {
  const members = Object.entries(source).map(([key, value]) => ({
    key,
    render: compileValue(value),
    optional: isOptionalMember(value),
  }));
  return (scope) => {
    const object: JsonObject = {};
    for (const { key, render, optional } of members) {
      const value = render(scope);
      if (value !== null || !optional) setMember(object, key, value);
    }
    return object;
  };
}
