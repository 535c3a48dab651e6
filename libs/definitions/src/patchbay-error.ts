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

/** Named as tRPC names them, so that both doors of the API report the same code. */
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

/** A schema's complaints as findings, one for each unknown field. */
export function toFindings(error: z.ZodError): Finding[] {
  return error.issues.flatMap((issue): Finding[] =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => ({
          path: [...issue.path, key].join("."),
          code: "unknown_field",
          message: `Unknown field '${key}'.`,
        }))
      : [
          {
            path: issue.path.join("."),
            code: issue.code === "custom" ? "invalid_value" : issue.code,
            message: issue.message,
          },
        ],
  );
}
