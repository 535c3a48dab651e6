import { setMember, type JsonObject, type JsonValue } from "@patchbay/json";
import type { Render } from "./compile-value.ts";
import { wholeTokenOf } from "./find-tokens.ts";
import type { Token } from "./token.ts";

/** A render that gives nothing for what is to be left out. */
export type RenderSparse = Render<JsonValue | undefined>;

export interface SparseRules {
  wholeToken(token: Token): RenderSparse;
  text(source: string): Render<string>;
  /** Also leaves out an inner object or array that has lost all that it held. */
  dropsEmptied: boolean;
}

/** Like `compileValue`, but the rules say what each string gives, and a member or element with nothing is left out. */
export function compileSparse(source: JsonValue, rules: SparseRules, isInner = false): RenderSparse {
  if (typeof source === "string") {
    const token = wholeTokenOf(source);
    return token ? rules.wholeToken(token) : rules.text(source);
  }
  if (typeof source !== "object" || source === null) return () => source;
  const members = Object.entries(source).map(([key, member]) => ({
    key,
    render: compileSparse(member, rules, true),
  }));
  return (scope) => {
    const kept: JsonObject = {};
    for (const { key, render } of members) {
      const value = render(scope);
      if (value !== undefined) setMember(kept, key, value);
    }
    const values = Object.values(kept);
    if (rules.dropsEmptied && isInner && members.length > 0 && values.length === 0) return undefined;
    return Array.isArray(source) ? values : kept;
  };
}
