import { declaredArguments } from "@patchbay/definitions";
import type { Input, OutgoingRequest, WriteStep } from "@patchbay/engine";
import type { JsonObject } from "@patchbay/json";
import { digestOf } from "../digest-of.ts";
import { pickInputs } from "../runs/pick-inputs.ts";
import type { PinnedTool } from "../runs/toolboxes.ts";
import { withoutClock } from "./without-clock.ts";

export const REQUEST_MARK = "request:";

/** The digests by which one run of a `once` tool knows another as the same. Two runs that share one would act twice. */
export class OnceMarks {
  readonly #tool: PinnedTool;
  readonly #args: JsonObject;
  readonly #userdata: JsonObject;

  constructor(tool: PinnedTool, args: JsonObject, userdata: JsonObject) {
    this.#tool = tool;
    this.#args = onlyDeclared(args, tool.plan.definition.json_schema);
    this.#userdata = userdata;
  }

  /** The whole run: its arguments, and the userdata that reaches its requests, at its start or after its own `writes`. */
  ofRun(writes: JsonObject = {}): string {
    const { id, plan } = this.#tool;
    const userdata = pickInputs(plan.flow.inputs, "userdata", { ...this.#userdata, ...writes });
    return digestOf([digestOf([id, plan.definition.name, this.#args]), userdata]);
  }

  /** All of its writes together, as far as they can be known before the run. */
  ofPlan(steps: WriteStep[]): string {
    return `plan:${digestOf(steps.map((step) => this.ofPlannedStep(step)))}`;
  }

  /** A step that, with these inputs, would be reached and would send the same. It can be known before the run. */
  ofPlannedStep({ path, sends, tests }: WriteStep): string {
    return `step:${this.#digestOf(path, [...sends, ...tests])}`;
  }

  /** A step that was reached, by whichever way. A clock or an id in its request does not count. */
  ofReachedStep({ path, sends }: WriteStep): string {
    return `reached:${this.#digestOf(path, sends)}`;
  }

  ofRequest({ method, origin, target, headers, body }: OutgoingRequest, runId: string): string {
    const parts = [method, origin + target, ...headers.flat(), body ?? ""];
    return (
      REQUEST_MARK +
      digestOf([this.#tool.id, ...parts.map((part) => withoutClock(part.replaceAll(runId, "")))])
    );
  }

  #digestOf(path: string, inputs: Input[]): string {
    return digestOf([
      this.#tool.id,
      path,
      pickInputs(inputs, "args", this.#args),
      pickInputs(inputs, "userdata", this.#userdata),
    ]);
  }
}

/** A schema that names no argument, or has a rule for those that it does not name, declares them all. */
function onlyDeclared(args: JsonObject, schema: JsonObject): JsonObject {
  const declared = declaredArguments(schema);
  if (declared.size === 0 || schema.additionalProperties || schema.patternProperties) return args;
  return Object.fromEntries(Object.entries(args).filter(([name]) => declared.has(name)));
}
