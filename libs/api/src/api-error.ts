import { invalid, isDatabaseUnavailable } from "@patchbay/catalog";
import { PatchbayError, toFindings, type Finding } from "@patchbay/definitions";
import { TRPCError, type TRPC_ERROR_CODE_KEY } from "@trpc/server";
import { getHTTPStatusCodeFromError } from "@trpc/server/http";
import { z } from "zod";

export interface ErrorBody {
  code: TRPC_ERROR_CODE_KEY;
  message: string;
  issues?: Finding[];
}

/** An error as a client may see it, through either transport. Its `cause` is for the log alone. */
export class ApiError extends TRPCError {
  readonly body: ErrorBody;

  constructor({ code, message, issues }: ErrorBody, cause?: unknown) {
    super({ code, message, cause });
    this.body = { code, message, ...(issues && { issues }) };
  }

  get status(): number {
    return getHTTPStatusCodeFromError(this);
  }
}

export function toApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof PatchbayError) return new ApiError(error);
  if (error instanceof TRPCError) {
    if (error.code === "INTERNAL_SERVER_ERROR") return toApiError(error.cause ?? new Error(error.message));
    if (!(error.cause instanceof z.ZodError)) return new ApiError(error);
    return new ApiError(invalid("Invalid input.", toFindings(error.cause)));
  }
  if (isDatabaseUnavailable(error)) {
    return new ApiError(
      {
        code: "SERVICE_UNAVAILABLE",
        message: "The database is out of reach or out of room. Try again shortly.",
      },
      error,
    );
  }
  const message = "Something went wrong on the server. Its log has the cause.";
  return new ApiError({ code: "INTERNAL_SERVER_ERROR", message }, error);
}
