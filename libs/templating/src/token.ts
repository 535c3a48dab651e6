import { getMember, type JsonObject, type JsonValue } from "@patchbay/json";

export const ROOTS = ["args", "tooldata", "secrets", "userdata", "vars", "system_vars"] as const;
export type Root = (typeof ROOTS)[number];

export const SYSTEM_VARS = [
  "human_phone_number",
  "agent_phone_number",
  "direction",
  "now",
  "date",
  "time",
  "call_id",
  "contact_key",
  "run_id",
] as const;

/** The values that tokens read. */
export type Scope = Readonly<Record<Root, JsonObject>>;

export interface Token {
  root: Root;
  /** The first segment after the root. */
  key: string;
  /** The segments after `key`. */
  rest: string[];
  /** Root and path as written, such as `userdata.plan.tier`. */
  name: string;
  /** Ends in `?`. */
  optional: boolean;
  /** What follows `??`. */
  fallback: JsonValue | undefined;
}

/** Literal text and tokens, in order. No text is empty, and no two texts are adjacent. */
export type Template = (string | Token)[];

/** A template that cannot be parsed, or a value that cannot go where its token stands. */
export class TemplateError extends Error {}

export function resolveToken(token: Token, scope: Scope): JsonValue | undefined {
  let value = getMember(scope[token.root], token.key);
  for (const segment of token.rest) value = getMember(value, segment);
  if (token.fallback !== undefined && (value === undefined || value === null || value === "")) {
    return token.fallback;
  }
  return value;
}

/** The token that is the whole of a template, if there is one. */
export function wholeToken(template: Template): Token | undefined {
  const [first] = template;
  return template.length === 1 && typeof first === "object" ? first : undefined;
}

const NEW_FOR_EACH_RUN = new Set(["now", "date", "time", "run_id"]);

/** A secret, the clock and the run's id say nothing of whom or what a request is about. */
export function isAboutCall({ root, key }: Pick<Token, "root" | "key">): boolean {
  return root !== "secrets" && !(root === "system_vars" && NEW_FOR_EACH_RUN.has(key));
}
