import type { Step, Trace } from "@patchbay/definitions";
import { paint } from "./paint.ts";

const MARKS = {
  ok: paint("green", "✓"),
  failed: paint("red", "✗"),
  simulated: paint("yellow", "~"),
  running: paint("yellow", "…"),
};
const MAX_VALUE_LENGTH = 300;

export function printTrace(name: string, trace: Trace): void {
  for (const step of trace.steps) {
    console.log(
      `${MARKS[step.status]} ${paint("bold", `${step.path} ${step.kind}`)} ${paint(undefined, headline(step))}`.trimEnd(),
    );
    for (const line of detailsOf(step)) console.log(paint("dim", `    ${line}`));
    if (step.error) console.log(paint("red", `    ${step.error}`));
  }
  if (trace.steps.length > 0) console.log();
  const took = `${Math.round(trace.duration_ms)} ms`;
  console.log(
    trace.ok
      ? paint("green", `${name} succeeded in ${took}.`)
      : paint("red", `${name} failed in ${took} (${trace.error_type}): ${trace.error}`),
  );
  if (trace.hint) console.log(paint(undefined, trace.hint));
  console.log(paint(undefined, `The model gets: ${trace.llm_response ?? "nothing"}`));
  if (Object.keys(trace.userdata).length > 0)
    console.log(paint(undefined, `userdata: ${JSON.stringify(trace.userdata)}`));
}

function headline({ detail: { request, response, value, branch } }: Step): string {
  if (request) return `${request.method} ${request.url}${response ? ` → ${response.status}` : ""}`;
  return [value !== undefined && brief(value), branch && `→ ${branch}`].filter(Boolean).join(" ");
}

function detailsOf({ detail, published }: Step): string[] {
  return [
    ...(detail.request?.body ? [`sent ${brief(detail.request.body)}`] : []),
    ...(detail.response ? [`got ${brief(detail.response.body)}`] : []),
    ...(detail.console ?? []).map(({ level, text }) => `${level}: ${text}`),
    ...Object.entries(published).flatMap(([store, values]) =>
      Object.entries(values).map(([key, value]) => `${store}.${key} = ${shorten(JSON.stringify(value))}`),
    ),
  ];
}

function brief(value: unknown): string {
  return shorten(typeof value === "string" ? value.replaceAll(/\s+/g, " ") : JSON.stringify(value));
}

function shorten(text: string): string {
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}… (--json has more)` : text;
}
