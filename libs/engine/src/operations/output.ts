import { isTemplated, traitsOf, type OperationOf, type Output, type OutputKind } from "@patchbay/definitions";
import { type JsonObject, type JsonValue } from "@patchbay/json";
import { compileText, compileValue, type Render } from "@patchbay/templating";
import { failFromHost } from "../operation-error.ts";
import type { RunState } from "../run-state.ts";
import type { OperationResult, Runner } from "./runner.ts";

/** The operations that only ask something of the call. They differ in what the host does with them. */
export function compileOutput(operation: OperationOf<OutputKind>): Runner {
  const { kind, config } = operation;
  const { outputTo, hasResult, endsRun } = traitsOf(operation);
  // What an author gives to the caller, the page or the carrier keeps its tokens. What is for a model does not.
  const use = outputTo === "model" ? "shown" : "data";
  const fields = Object.entries(config as JsonObject).map(([name, value]) => ({
    name,
    render: isTemplated(operation, name) ? compileField(name, value) : (): JsonValue => value,
  }));

  const finish = (
    run: RunState,
    output: Output,
    answer: JsonValue | undefined,
  ): OperationResult | undefined => {
    // The page has had its payload, so this copy is only for readers.
    run.outputs.push(hasResult ? run.runSecrets.redactor.value(output) : output);
    if (endsRun) run.ended = true;
    return hasResult ? { value: answer } : undefined;
  };

  return (run, step) => {
    const resolved: JsonObject = {};
    for (const { name, render } of fields) resolved[name] = render(run);
    step.detail.value = resolved;
    const output = { kind, ...run.runSecrets.redactorFor(use).value(resolved) } as Output;
    if (!run.host.perform) step.status = "simulated";
    const answered = (answer: JsonValue | undefined): OperationResult | undefined => {
      if (hasResult && answer !== undefined) step.detail.answer = { body: answer };
      return finish(run, output, answer);
    };
    try {
      const answering = run.host.perform?.(output);
      if (answering) return answering.then(answered, (error: unknown) => failFromHost(step, error));
      const result = answered(run.host.mocked?.answer(step.path));
      return result && Promise.resolve(result);
    } catch (error) {
      return failFromHost(step, error);
    }
  };
}

function compileField(name: string, value: JsonValue): Render<JsonValue> {
  if (name === "payload") return compileValue(value);
  return typeof value === "string" ? compileText(value) : () => value;
}
