import { endsRun, type OperationOf, type Output, type OutputKind } from "@patchbay/definitions";
import { type JsonObject, type JsonValue } from "@patchbay/json";
import { compileText, compileValue, type Render } from "@patchbay/templating";
import type { RunState } from "../run-state.ts";
import type { OperationResult, Runner } from "./runner.ts";

const TEXT_FIELDS = new Set(["text", "instructions", "summary", "message"]);

/** The operations that only ask something of the call. They differ in what the host does with them. */
export function compileOutput({ kind, config }: OperationOf<OutputKind>): Runner {
  const fields = Object.entries(config as JsonObject).map(([name, value]) => ({
    name,
    render: compileField(name, value),
  }));

  const finish = (
    run: RunState,
    output: Output,
    answer: JsonValue | undefined,
  ): OperationResult | undefined => {
    run.outputs.push(output);
    if (endsRun(kind)) run.ended = true;
    return kind === "frontend_rpc" ? { value: answer } : undefined;
  };

  return (run, step) => {
    const resolved: JsonObject = {};
    for (const { name, render } of fields) resolved[name] = render(run);
    step.detail.value = resolved;
    const output = { kind, ...run.runSecrets.redactor.value(resolved) } as Output;
    if (!run.host.perform) step.status = "simulated";
    const answering = run.host.perform?.(output);
    if (answering) return answering.then((answer) => finish(run, output, answer));
    const result = finish(run, output, undefined);
    return result && Promise.resolve(result);
  };
}

function compileField(name: string, value: JsonValue): Render<JsonValue> {
  if (name === "payload") return compileValue(value);
  return TEXT_FIELDS.has(name) && typeof value === "string" ? compileText(value) : () => value;
}
