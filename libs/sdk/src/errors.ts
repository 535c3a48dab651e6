import type { Finding } from "./generated/types.ts";

export interface ErrorDetails {
  code: string;
  status?: number | undefined;
  issues?: Finding[] | undefined;
  idempotencyKey?: string | undefined;
  cause?: unknown;
}

/** A request that failed. A tool that fails is not one: its run has `ok: false`. */
export class PatchbayError extends Error {
  override name = "PatchbayError";
  /** Such as `NOT_FOUND`. */
  readonly code: string;
  /** The HTTP status, if there was one. */
  readonly status: number | undefined;
  /** What is wrong with the input, field by field. */
  readonly issues: Finding[];
  /** Send the request again with this key, and it takes effect once at most. */
  readonly idempotencyKey: string | undefined;

  constructor(message: string, { code, status, issues = [], idempotencyKey, cause }: ErrorDetails) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.status = status;
    this.issues = issues;
    this.idempotencyKey = idempotencyKey;
  }
}

/** The input is invalid; `issues` says where. */
export class BadRequestError extends PatchbayError {
  override name = "BadRequestError";
}

/** The key is missing, wrong or revoked. */
export class UnauthorizedError extends PatchbayError {
  override name = "UnauthorizedError";
}

/** The key's role does not allow this. */
export class ForbiddenError extends PatchbayError {
  override name = "ForbiddenError";
}

/** The workspace has no such object. */
export class NotFoundError extends PatchbayError {
  override name = "NotFoundError";
}

/** The object's state does not allow this, as when a name is taken or a call has ended. */
export class ConflictError extends PatchbayError {
  override name = "ConflictError";
}

/** The request is past a size limit. */
export class PayloadTooLargeError extends PatchbayError {
  override name = "PayloadTooLargeError";
}

/** The request is past a rate limit. */
export class TooManyRequestsError extends PatchbayError {
  override name = "TooManyRequestsError";
}

/** A fault of the server, whose log has the cause. */
export class InternalServerError extends PatchbayError {
  override name = "InternalServerError";
}

/** The server cannot take the request now. */
export class ServiceUnavailableError extends PatchbayError {
  override name = "ServiceUnavailableError";
}

/** No answer arrived, so the request may or may not have taken effect. */
export class ConnectionError extends PatchbayError {
  override name = "ConnectionError";
}

/** No answer arrived within `timeout`. */
export class TimeoutError extends ConnectionError {
  override name = "TimeoutError";
}
