import { PatchbayError, type ErrorType, type Step } from "@patchbay/definitions";
import { NetworkError } from "@patchbay/network-guard/network-error";
import { TemplateError } from "@patchbay/templating";

/** Why an operation failed. */
export class OperationError extends Error {
  readonly type: ErrorType;
  /** What the author can do about it. */
  readonly hint: string | undefined;
  /** What the endpoint said, not yet redacted. */
  readonly answer: string | undefined;

  constructor(type: ErrorType, message: string, more: { hint?: string | undefined; answer?: string } = {}) {
    super(message);
    this.type = type;
    this.hint = more.hint;
    this.answer = more.answer;
  }
}

const NETWORK_FAILURES: Record<NetworkError["kind"], [type: ErrorType, hint?: string]> = {
  invalid_url: ["tool_config"],
  forbidden: ["tool_config"],
  unresolved: ["endpoint_unreachable", "Check the spelling of the host."],
  unreachable: ["endpoint_unreachable"],
  timeout: ["timeout", "Raise the operation's timeout, or run it with background_execution."],
  too_large: ["endpoint_error", "Ask the endpoint for fewer records or fields."],
  unreadable: ["endpoint_error"],
};

export function isTimeout(error: unknown): error is OperationError {
  return error instanceof OperationError && error.type === "timeout";
}

/** For a failure that came from outside and that no exchange shows, so that a replay can meet it again. */
export function failFromHost(step: Step, error: unknown): never {
  const { type, message } = toOperationError(error);
  step.detail.host_error = { type, message };
  throw error;
}

export function toOperationError(error: unknown): OperationError {
  if (error instanceof OperationError) return error;
  if (error instanceof TemplateError || error instanceof PatchbayError)
    return new OperationError("tool_config", error.message);
  if (error instanceof NetworkError) {
    const [type, hint] = NETWORK_FAILURES[error.kind];
    return new OperationError(type, error.message, { hint });
  }
  return new OperationError(
    "platform",
    `internal error: ${error instanceof Error ? error.message : String(error)}`,
  );
}
