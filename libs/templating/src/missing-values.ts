import type { JsonValue } from "@patchbay/json";
import { resolveToken, TemplateError, type Scope, type Token } from "./token.ts";

// A request that has silently lost the value that says whose it is would return, or change, somebody else's record.

/** Whether a token reads an argument that the tool's schema lets the model leave out. */
export type IsOptionalArgument = (token: Token) => boolean;

export function isBlank(value: JsonValue | undefined): value is undefined | null | "" {
  return value === undefined || value === null || value === "";
}

/** Whether the author said what to do without the value: `?` or `??`. */
export function mayBeMissing(token: Token): boolean {
  return token.optional || token.fallback !== undefined;
}

export function missingValueError({ name }: Token, place: string): TemplateError {
  return new TemplateError(
    `${place} needs {{${name}}}, which has no value; write {{${name}?}} if the request is right without it`,
  );
}

/** The value of a token that stands in a request. */
export function resolveNeeded(token: Token, scope: Scope, place: string): JsonValue | undefined {
  const value = resolveToken(token, scope);
  if (isBlank(value) && !mayBeMissing(token)) throw missingValueError(token, place);
  return value;
}

/** Like `resolveNeeded`, for a token that is all of a parameter, a header or a member. Nothing means: leave that out. */
export function compileWholeValue(
  token: Token,
  place: string,
  isOptionalArgument: IsOptionalArgument,
): (scope: Scope) => JsonValue | undefined {
  const isNeeded = !mayBeMissing(token) && !isOptionalArgument(token);
  return (scope) => {
    const value = resolveToken(token, scope);
    if (!isBlank(value)) return value;
    if (isNeeded) throw missingValueError(token, place);
    return token.fallback ?? undefined;
  };
}
