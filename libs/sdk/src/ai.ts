import { toInstruction, type Output as RunOutput } from "@patchbay/definitions";
import { jsonSchema, tool, type JSONSchema7, type ToolSet } from "ai";
import type { RunResult, StartedCall } from "./generated/types.ts";
import type { JsonValue } from "./json-value.ts";
import type { Output } from "./output.ts";
import type { Patchbay } from "./patchbay.ts";
import { toolCallKey } from "./tool-call-key.ts";

export interface PatchbayToolsOptions {
  /**
   * Hears each output while the tool still runs, as a voice agent needs. Return `true` for one that you have
   * performed yourself; the model is asked to perform the others.
   */
  onOutput?: (output: Output) => boolean | void | Promise<boolean | void>;
}

/** A call's tools as AI SDK tools. Each runs in Patchbay, once for each `toolCallId` of a reply. */
export function patchbayTools(
  patchbay: Patchbay,
  call: Pick<StartedCall, "id" | "tools">,
  { onOutput }: PatchbayToolsOptions = {},
): ToolSet {
  async function run(name: string, input: JsonValue, id: string, signal?: AbortSignal): Promise<string> {
    const request = [call.id, name, { arguments: input, tool_call_id: id }, { signal }] as const;
    if (!onOutput) {
      const result = await patchbay.calls.runTool(...request);
      return tellModel(result, result.outputs);
    }
    const unperformed: Output[] = [];
    let heard = 0;
    for await (const event of patchbay.calls.runTool.stream(...request)) {
      // A repeated run, or one whose stream broke, has outputs in its result that had no event.
      for (const output of event.type === "result" ? event.result.outputs.slice(heard) : [event.output]) {
        heard++;
        if ((await onOutput(output)) !== true) unperformed.push(output);
      }
      if (event.type === "result") return tellModel(event.result, unperformed);
    }
    throw new Error("A stream ends with its result.");
  }

  return Object.fromEntries(
    call.tools.map(({ name, description, parameters }) => [
      name,
      tool({
        description,
        inputSchema: jsonSchema<JsonValue>(parameters as JSONSchema7),
        execute: async (input, options) =>
          run(name, input, await toolCallKey(name, input, options), options.abortSignal),
      }),
    ]),
  );
}

function tellModel({ llm_response }: RunResult, outputs: Output[]): string {
  const instructions = outputs.map((output) => {
    // Only your own code can hand off or transfer, and this model has no line to hang up.
    if (output.kind === "handoff" || output.kind === "transfer") return "";
    if (output.kind === "end_call") return "The conversation is over. Call no more tools.";
    return toInstruction(output as RunOutput);
  });
  return [llm_response, ...instructions].filter(Boolean).join("\n") || "Done.";
}
