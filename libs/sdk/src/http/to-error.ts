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

/** The error for an answer's body, which may also come from a proxy or from some other server. */
export function toError(
  text: string,
  details: Pick<ErrorDetails, "status" | "idempotencyKey">,
): PatchbayError {
  const { code, message, issues } = parseBody(text) ?? {};
  if (typeof code !== "string" || typeof message !== "string") {
    const excerpt = text.replaceAll(/\s+/g, " ").trim().slice(0, 200);
    return new PatchbayError(
      `The answer (HTTP ${details.status}) is not one of Patchbay's. Check the server's URL. ${excerpt}`.trim(),
      { ...details, code: "UNEXPECTED_RESPONSE" },
    );
  }
  return new (ERROR_CLASSES.get(code) ?? PatchbayError)(message, { ...details, code, issues });
}

function parseBody(text: string): (Partial<ErrorDetails> & { message?: unknown }) | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
