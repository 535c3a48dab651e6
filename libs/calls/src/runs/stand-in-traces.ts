import { isWrite, type ErrorType, type Trace } from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";
import type { Repeat } from "../once/once-guard.ts";

// The results of runs that sent nothing themselves.

export interface IdleRun {
  id: string;
  toolName: string;
  userdata: JsonObject;
}

const NOTHING_NEW = "This repeats an earlier request, so nothing new was done. The earlier result stands";

export function traceOfRepeat(run: IdleRun, repeat: Repeat): Trace {
  if (repeat.kind === "replay") return replayOf(run, repeat.earlier);
  const { actedSince, earlier } = repeat;
  const cause =
    actedSince.length > 0
      ? `this was already done in this call, but ${actedSince.map((name) => `'${name}'`).join(", ")} ran since, so that may no longer hold`
      : `it would send again some of what it already sent in this call (${writesOf(earlier).join(", ")})`;
  const trace = refusalOf(run, { type: "refused", message: `nothing was sent: ${cause}` });
  const advice =
    "Only if the person has said that they want it done again, call the tool again with the same arguments, and it will run.";
  // Only a failure: an old success would read as a new one.
  const before = earlier.ok ? "" : `\nThe earlier result was: ${earlier.llm_response}`;
  return { ...trace, llm_response: `${trace.llm_response}. ${advice}${before}` };
}

function writesOf({ steps }: Trace): string[] {
  const requests = steps
    .flatMap(({ detail }) => [...(detail.exchanges ?? []), detail])
    .flatMap(({ request }) => request ?? []);
  return [
    ...new Set(
      requests.filter(isWrite).map(({ method, url }) => `${method} ${url.split("?", 1)[0]?.slice(0, 120)}`),
    ),
  ];
}

export function replayOf({ id, userdata }: IdleRun, earlier: Trace): Trace {
  const isFirstCopy = earlier.acted && earlier.repeat_of === null;
  return {
    ...earlier,
    id,
    userdata,
    repeat_of: earlier.repeat_of ?? earlier.id,
    llm_response: isFirstCopy ? sayNothingNew(earlier.llm_response) : earlier.llm_response,
    duration_ms: 0,
    input: null,
    steps: [],
  };
}

/** What was JSON stays JSON. */
function sayNothingNew(response: string | null): string {
  if (response === null) return JSON.stringify({ repeat: `${NOTHING_NEW}.`, responses: [] });
  return response.startsWith("{")
    ? `{"repeat":"${NOTHING_NEW}.",${response.slice(1)}`
    : `${NOTHING_NEW}: ${response}`;
}

export function refusalOf(
  { id, toolName, userdata }: IdleRun,
  { type, message }: { type: ErrorType; message: string },
): Trace {
  return {
    id,
    ok: false,
    error: message,
    error_type: type,
    hint: null,
    llm_response: `The tool '${toolName}' failed: ${message}`,
    outputs: [],
    userdata,
    tooldata: {},
    acted: false,
    duration_ms: 0,
    repeat_of: null,
    input: null,
    steps: [],
  };
}
