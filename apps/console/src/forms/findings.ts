import { toFindings, type Finding, type Findings } from "@patchbay/definitions";
import { createContext, use } from "react";
import type { z } from "zod";
import type { Path } from "./cursor.ts";

const NO_FINDINGS: Findings = { errors: [], warnings: [] };

export const FindingsContext = createContext(NO_FINDINGS);

export interface Messages {
  error?: string;
  warning?: string;
}

export function isWithin(path: string, outer: string): boolean {
  return path === outer || path.startsWith(`${outer}.`);
}

export function useMessagesWhere(matches: (path: string) => boolean): Messages {
  const { errors, warnings } = use(FindingsContext);
  const first = (findings: Finding[]): string | undefined =>
    findings.find(({ path }) => matches(path))?.message;
  return { error: first(errors), warning: first(warnings) };
}

/** The findings of a value, and of anything inside it. */
export function useMessages(path: Path): Messages {
  const outer = path.join(".");
  return useMessagesWhere((found) => isWithin(found, outer));
}

/** The findings of a value whose members have fields of their own. */
export function useOwnMessages(path: Path): Messages {
  const own = path.join(".");
  return useMessagesWhere((found) => found === own);
}

/** Why the server would refuse to save this. */
export function schemaErrors(schema: z.ZodType, value: unknown): Finding[] {
  const { error } = schema.safeParse(value, {
    error: (issue) => (issue.code === "too_small" && issue.input === "" ? "Required." : undefined),
  });
  return error ? toFindings(error) : [];
}
