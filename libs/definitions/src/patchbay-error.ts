import { z } from "zod";

export const findingSchema = z
  .object({
    path: z.string().describe("Where it is, such as `operations.2.config.url`."),
    code: z.string().describe("What kind of finding it is, for programs."),
    message: z.string(),
  })
  .meta({ id: "Finding" });
export type Finding = z.output<typeof findingSchema>;

export const findingsSchema = z.object({
  errors: z.array(findingSchema).describe("These block publishing."),
  warnings: z.array(findingSchema),
});
export type Findings = z.output<typeof findingsSchema>;

/** Named as tRPC names them, so that both transports of the API report the same code. */
export type ErrorCode =
  | "BAD_REQUEST"
  | "UNAUTHORIZED"
  | "FORBIDDEN"
  | "NOT_FOUND"
  | "CONFLICT"
  | "PAYLOAD_TOO_LARGE"
  | "TOO_MANY_REQUESTS"
  | "SERVICE_UNAVAILABLE";

/** A refusal whose message is meant for whoever sent the request. */
export class PatchbayError extends Error {
  readonly code: ErrorCode;
  readonly issues: Finding[] | undefined;

  constructor(code: ErrorCode, message: string, issues?: Finding[]) {
    super(message);
    this.code = code;
    this.issues = issues;
  }
}

export function notFound(noun: string, id: string): PatchbayError {
  return new PatchbayError("NOT_FOUND", `The ${noun} '${id}' does not exist.`);
}

/** More would only make a refusal larger, and dearer, than the request. */
export const MAX_ISSUES = 100;

/** Whether a check that loops over its input has found all that anyone will be told. */
export function isFull({ issues }: { issues: unknown[] }): boolean {
  return issues.length >= MAX_ISSUES;
}

/** A schema's first complaints as findings, one for each unknown field. */
export function toFindings(error: z.ZodError): Finding[] {
  return error.issues.slice(0, MAX_ISSUES).flatMap(findingsOf).slice(0, MAX_ISSUES);
}

/** The same complaints as text, for a refusal that has only a message. */
export function describeIssues(error: z.ZodError): string[] {
  return toFindings(error).map(({ path, message }) => `${path}: ${message}`);
}

function findingsOf(issue: z.core.$ZodIssue): Finding[] {
  if (issue.code !== "unrecognized_keys") {
    const code = issue.code === "custom" ? "invalid_value" : issue.code;
    return [{ path: issue.path.join("."), code, message: issue.message }];
  }
  return issue.keys.slice(0, MAX_ISSUES).map((key) => ({
    path: [...issue.path, key].join("."),
    code: "unknown_field",
    message: `Unknown field '${key}'.`,
  }));
}
