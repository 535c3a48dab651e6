import { MAX_LLM_RESPONSE_BYTES, type ToolDefinition } from "@patchbay/definitions";
import { cutText } from "./cut-text.ts";
import type { SentWrite } from "./http/write-outcome.ts";
import type { RunState } from "./run-state.ts";

const MAX_ERROR_BYTES = 2000;
const MAX_ANSWER_BYTES = 500;
const CUT_NOTE = `… [cut: the result is longer than ${MAX_LLM_RESPONSE_BYTES} bytes]`;

export const UNKNOWN_OUTCOME =
  "the outcome is unknown: it may have taken effect, so do not repeat it without checking.";

/** What the model is told about a run. */
export function llmResponse(tool: ToolDefinition, run: RunState): string | null {
  const text = run.failure ? describeFailure(tool, run, run.failure) : describeSuccess(tool, run);
  if (text === null) return null;
  if (cutText(text, MAX_LLM_RESPONSE_BYTES).length === text.length) return text;
  return cutText(text, MAX_LLM_RESPONSE_BYTES - Buffer.byteLength(CUT_NOTE)) + CUT_NOTE;
}

/** A warning alone does not end a run's silence: the model finds it in the result whenever it next speaks. */
export function isSilent(tool: ToolDefinition, run: RunState): boolean {
  return !run.failure && (tool.silent || run.responses === "");
}

/** No `silent` hides a write whose outcome is unknown, or the model would take it as done. */
function describeSuccess(tool: ToolDefinition, run: RunState): string | null {
  const responses = tool.silent ? "" : run.responses;
  if (run.uncertainWrites.length === 0) return responses === "" ? null : `{"responses":[${responses}]}`;
  return `{"warning":${JSON.stringify(describeWrites(run, run.uncertainWrites))},"responses":[${responses}]}`;
}

function describeFailure(
  tool: ToolDefinition,
  run: RunState,
  { error, silent }: NonNullable<RunState["failure"]>,
): string {
  const shorten = (text: string, maxBytes: number): string => {
    const redacted = run.runSecrets.redactorFor("failure").text(text).trim();
    const cut = cutText(redacted, maxBytes);
    return cut.length === redacted.length ? cut : `${cut}…`;
  };
  return [
    `The tool '${tool.name}' failed: ${shorten(error.message, MAX_ERROR_BYTES)}`,
    error.answer && !silent ? `The endpoint answered: ${shorten(error.answer, MAX_ANSWER_BYTES)}` : "",
    describeWrites(run, run.writes),
  ]
    .filter((line) => line !== "")
    .join("\n");
}

/** Says what has happened despite a failure, so that the model does not make it happen again. */
export function describeWrites(run: RunState, writes: SentWrite[]): string {
  const nameOf = ({ method, url }: SentWrite): string =>
    `${method} ${cutText(run.runSecrets.requestRedactor.text(url).split("?", 1)[0] ?? "", 120)}`;
  const fateOf = ({ status }: SentWrite): string =>
    status === undefined ? "was sent and not answered" : `was answered with ${status}`;
  const list = (names: string[]): string => [...new Set(names)].join(", ");
  const unknown = list(writes.filter(isUncertain).map((write) => `${nameOf(write)} ${fateOf(write)}`));
  const succeeded = list(writes.filter(({ outcome }) => outcome === "succeeded").map(nameOf));
  return [
    unknown && `${unknown}, so ${UNKNOWN_OUTCOME}`,
    succeeded && `Already succeeded, and must not be repeated by mistake: ${succeeded}.`,
  ]
    .filter((line) => line !== "")
    .join("\n");
}

export function isUncertain({ outcome }: SentWrite): boolean {
  return outcome === "unknown" || outcome === "pending";
}
