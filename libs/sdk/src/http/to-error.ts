import {
  BadRequestError,
  ConflictError,
  ForbiddenError,
  InternalServerError,
  NotFoundError,
  PatchbayError,
  PayloadTooLargeError,
  ServiceUnavailableError,
  TooManyRequestsError,
  UnauthorizedError,
  type ErrorDetails,
} from "../errors.ts";

const ERROR_CLASSES = new Map<string, typeof PatchbayError>([
  ["BAD_REQUEST", BadRequestError],
  ["UNAUTHORIZED", UnauthorizedError],
  ["FORBIDDEN", ForbiddenError],
  ["NOT_FOUND", NotFoundError],
  ["CONFLICT", ConflictError],
  ["PAYLOAD_TOO_LARGE", PayloadTooLargeError],
  ["TOO_MANY_REQUESTS", TooManyRequestsError],
  ["INTERNAL_SERVER_ERROR", InternalServerError],
  ["SERVICE_UNAVAILABLE", ServiceUnavailableError],
]);

type AnswerDetails = Pick<ErrorDetails, "status" | "idempotencyKey">;

/** The error for an answer's body, which may also come from a proxy or from some other server. */
export function toError(text: string, details: AnswerDetails): PatchbayError {
  const { code, message, issues } = (parseObject(text) ?? {}) as Partial<ErrorDetails> & {
    message?: unknown;
  };
  if (typeof code !== "string" || typeof message !== "string") return unexpectedAnswer(text, details);
  return new (ERROR_CLASSES.get(code) ?? PatchbayError)(message, { ...details, code, issues });
}

export function unexpectedAnswer(text: string, details: AnswerDetails): PatchbayError {
  const excerpt = text.replaceAll(/\s+/g, " ").trim().slice(0, 200);
  return new PatchbayError(
    `The answer (HTTP ${details.status}) is not one of Patchbay's. Check the server's URL. ${excerpt}`.trim(),
    { ...details, code: "UNEXPECTED_RESPONSE" },
  );
}

/** Each of Patchbay's JSON answers is an object. */
export function parseObject(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
