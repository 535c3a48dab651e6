import { isJsonObject, toText, type JsonValue } from "@patchbay/json";
import { findBodyProblem, formatOf } from "./body-format.ts";
import { compileJson } from "./compile-json.ts";
import { compileSparse, type RenderSparse } from "./compile-sparse.ts";
import { compileTextBody } from "./compile-text-body.ts";
import { compileNeededText, compileText, compileValue } from "./compile-value.ts";
import { findStrings } from "./find-tokens.ts";
import {
  compileWholeValue,
  isBlank,
  mayBeMissing,
  missingValueError,
  resolveNeeded,
  type IsOptionalArgument,
} from "./missing-values.ts";
import { parseTemplate } from "./parse-template.ts";
import { percentEncode } from "./percent-encode.ts";
import { isAboutCall, resolveToken, TemplateError, wholeToken, type Scope, type Template } from "./token.ts";

export interface RenderedBody {
  text: string;
  /** Whether a value was serialized as JSON, which then is the default `Content-Type`. */
  isJson: boolean;
}

export type RenderBody = (scope: Scope, contentType: string | undefined) => RenderedBody | null;

export interface BodyRules {
  /** A `read` is a filter, and needs all of its values. In a `patch`, a null erases. */
  purpose: "read" | "write" | "patch";
  isOptionalArgument: IsOptionalArgument;
}

const PLACE = "the body";

export function compileBody(source: JsonValue, rules: BodyRules): RenderBody {
  const template = typeof source === "string" ? parseTemplate(source) : undefined;
  const render =
    template && !wholeToken(template) ? compileFromText(template, rules) : compileFromValue(source, rules);
  if (rules.purpose === "read") return render;
  const assertSaysSomething = compileEmptinessCheck(source, rules);
  return (scope, contentType) => {
    assertSaysSomething(scope);
    return render(scope, contentType);
  };
}

/** A write may lack some of its values, but one that lacks them all is about nobody. */
function compileEmptinessCheck(source: JsonValue, { isOptionalArgument }: BodyRules): (scope: Scope) => void {
  const templates = Array.from(findStrings(source), ({ text }) => parseTemplate(text));
  const tokens = templates
    .flat()
    .filter((part) => typeof part === "object")
    .filter(isAboutCall);
  const wholeValues = new Set(templates.map(wholeToken));
  const needed = tokens.find(
    (token) => !mayBeMissing(token) && !(wholeValues.has(token) && isOptionalArgument(token)),
  );
  return (scope) => {
    if (needed && tokens.every((token) => isBlank(resolveToken(token, scope))))
      throw missingValueError(needed, PLACE);
  };
}

/** Nothing can be left out of a text, so what would be left out of a value is needed here. */
function compileFromText(template: Template, { purpose, isOptionalArgument }: BodyRules): RenderBody {
  const render = compileTextBody(template);
  const tokens = template.filter((part) => typeof part === "object");
  const mustBeGiven =
    purpose === "patch" ? tokens.filter((token) => isOptionalArgument(token) && !mayBeMissing(token)) : [];
  return (scope, contentType) => {
    if (purpose === "read") for (const token of tokens) resolveNeeded(token, scope, PLACE);
    const omitted = mustBeGiven.find((token) => resolveToken(token, scope) === undefined);
    if (omitted) throw missingValueError(omitted, PLACE);
    return { text: render(scope, formatOf(contentType)), isJson: false };
  };
}

function compileFromValue(source: JsonValue, rules: BodyRules): RenderBody {
  const renderValue = compileMembers(source, rules);
  const renderJson = rules.purpose === "write" && isJsonObject(source) ? compileJson(source) : undefined;
  return (scope, contentType) =>
    renderJson && (contentType === undefined || formatOf(contentType) === "json")
      ? { text: renderJson(scope), isJson: true }
      : serialize(renderValue(scope) ?? null, contentType);
}

function compileMembers(source: JsonValue, { purpose, isOptionalArgument }: BodyRules): RenderSparse {
  switch (purpose) {
    case "write":
      return compileValue(source);
    case "read":
      return compileSparse(source, {
        // Unlike a parameter, a member can hold the null that `?? null` asks for.
        wholeToken: (token) =>
          token.fallback === null
            ? (scope) => resolveToken(token, scope)
            : compileWholeValue(token, PLACE, isOptionalArgument),
        text: (text) => compileNeededText(text, PLACE),
        dropsEmptied: false,
      });
    case "patch":
      return compileSparse(source, {
        wholeToken: (token) => (scope) => {
          const value = resolveToken(token, scope);
          if (token.optional) return value ?? undefined;
          return token.root === "args" ? value : (value ?? null);
        },
        text: compileText,
        dropsEmptied: true,
      });
  }
}

function serialize(value: JsonValue, contentType: string | undefined): RenderedBody | null {
  if (value === null) return null;
  if (typeof value === "string") return { text: value, isJson: false };
  const problem = findBodyProblem(value, contentType);
  if (problem) throw new TemplateError(problem);
  if (!isJsonObject(value) || formatOf(contentType) !== "form")
    return { text: JSON.stringify(value), isJson: true };
  const pairs = Object.entries(value).flatMap(([name, member]) => formPairs(percentEncode(name), member));
  return { text: pairs.join("&"), isJson: false };
}

function formPairs(encodedName: string, value: JsonValue): string[] {
  if (value === null) return [];
  if (typeof value !== "object") return [`${encodedName}=${percentEncode(toText(value))}`];
  return Object.entries(value).flatMap(([key, member]) =>
    formPairs(`${encodedName}[${percentEncode(key)}]`, member),
  );
}
