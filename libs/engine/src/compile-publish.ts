import { publishedKey, type PublishField, type Step } from "@patchbay/definitions";
import { getMember, type JsonValue } from "@patchbay/json";
import { suggest } from "@patchbay/templating";
import { OperationError } from "./operation-error.ts";
import type { OperationResult } from "./operations/runner.ts";
import type { RunState } from "./run-state.ts";
import { writeStores } from "./write-stores.ts";

export type Publish = (run: RunState, step: Step, result: OperationResult) => void;

const MAX_HINTED_PATHS = 20;

export function compilePublish(publishFields: PublishField[]): Publish {
  const fields = publishFields.map((field) => ({
    ...field,
    key: publishedKey(field),
    segments: field.path.split("."),
  }));
  return (run, step, result) => {
    const found = fields.map(({ segments }) => readPath(result, segments));
    // Before anything can fail, so that a failed step's trace is masked too.
    for (const [index, { sensitive, key }] of fields.entries()) {
      if (sensitive) run.runSecrets.mask(key, found[index] ?? null);
    }
    const writes = fields.map(({ store, key, path, segments, default: fallback }, index) => {
      let value = found[index] === undefined ? fallback : found[index];
      if (value === undefined && result.value === undefined) value = null;
      if (value === undefined) throw notFound(path, run.runSecrets.redactor.value(result.value));
      return {
        store,
        key,
        value,
        // A null before the path's end says that nothing was found, and not that the value is null.
        isDefault:
          found[index] === undefined || (value === null && readPath(result, segments.slice(0, -1)) === null),
        carried: store === "tooldata" ? run.runSecrets.foundIn(value, result.http?.origin) : [],
      };
    });
    writeStores(run, step, writes);
  };
}

/** Masks the `sensitive` fields of every answer that a step got, since an error or a retried answer is shown too. */
export function compileAnswerMasking(publishFields: PublishField[]): (run: RunState, step: Step) => void {
  const fields = publishFields
    .filter(({ sensitive }) => sensitive)
    .map((field) => ({ key: publishedKey(field), segments: field.path.split(".") }));
  return (run, step) => {
    for (const { key, segments } of fields)
      for (const { response } of step.detail.exchanges ?? [])
        if (response)
          run.runSecrets.mask(key, readPath({ value: response.body, http: response }, segments) ?? null);
  };
}

function readPath(
  {
    value,
    http,
  }: { value: JsonValue | undefined; http?: { status: number; headers: Record<string, string> } },
  segments: string[],
): JsonValue | undefined {
  if (http && segments[0] === "$status") return http.status;
  if (http && segments[0] === "$headers")
    return getMember(http.headers, segments.slice(1).join(".").toLowerCase());
  let current = value;
  for (const segment of segments) {
    if (current === null) return null;
    current = getMember(current, segment);
  }
  return current;
}

function notFound(path: string, value: JsonValue | undefined): OperationError {
  const paths = listPaths(value);
  const hint =
    paths.length === 0
      ? "The result is empty."
      : `The result has ${paths.join(", ")}.${suggest(path, paths)}`;
  return new OperationError("tool_config", `publish field path '${path}' was not found in operation output`, {
    hint,
  });
}

/** The shallowest paths of a value. An array shows its first element only. */
function listPaths(root: JsonValue | undefined): string[] {
  const queue = [{ path: "", value: root }];
  for (const { path, value } of queue) {
    if (typeof value !== "object" || value === null) continue;
    for (const key of Object.keys(Array.isArray(value) ? value.slice(0, 1) : value)) {
      if (queue.length > MAX_HINTED_PATHS) break;
      queue.push({
        path: `${path}${path === "" ? "" : "."}${key.slice(0, 80)}`,
        value: getMember(value, key),
      });
    }
  }
  return queue.slice(1).map(({ path }) => path);
}
