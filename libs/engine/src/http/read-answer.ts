import { isWrite, type HttpConfig } from "@patchbay/definitions";
import { JsonTooDeepError, MAX_JSON_DEPTH, type JsonValue } from "@patchbay/json";
import { OperationError } from "../operation-error.ts";
import type { Answer } from "./send-request.ts";
import { outcomeOfWrite } from "./write-outcome.ts";

/** The result of an `http` operation, or its failure. */
export function readAnswer(
  { method, status, headers, text, json }: Answer,
  { accept_status, read_only }: HttpConfig,
): JsonValue {
  const isAccepted = accept_status?.includes(status) === true;
  const isFailure = isWrite({ method, read_only })
    ? outcomeOfWrite(status, isAccepted) !== "succeeded"
    : status >= 400;
  if (isFailure && !isAccepted) {
    const hint =
      status === 401 || status === 403
        ? "Check the credentials that the request carries."
        : `If ${status} is an answer here, add it to accept_status.`;
    // Serialized again, because the endpoint's own escapes could hide a secret from the redactor.
    const answer = json instanceof Error ? text : JSON.stringify(json);
    throw new OperationError("endpoint_error", `HTTP request failed with status ${status}`, {
      hint: status < 500 ? hint : undefined,
      answer,
    });
  }
  if (!(json instanceof Error)) return json;
  if (json instanceof JsonTooDeepError) {
    throw new OperationError(
      "endpoint_error",
      `HTTP response is nested more than ${MAX_JSON_DEPTH} levels deep`,
    );
  }
  if (isAccepted || status >= 300 || text.trim() === "") return {};
  throw new OperationError("endpoint_error", "HTTP operation returned a non-JSON response", {
    hint: `The answer's Content-Type is ${headers["content-type"] ?? "missing"}. If its body does not matter, add ${status} to accept_status.`,
    answer: text,
  });
}
