import type { Output, RunResult } from "@patchbay/definitions";

export interface FoldedResult {
  ok: boolean;
  /** One line, and never empty. */
  text: string;
}

/** Another platform cannot perform a run's outputs, so its model is told of them. */
export function foldResult({ ok, llm_response, outputs }: RunResult): FoldedResult {
  const text = [llm_response, ...outputs.map(toInstruction)].filter(Boolean).join(" ");
  return { ok, text: text.replace(/[\r\n\u2028\u2029]+/g, " ") || "Done." };
}

function toInstruction(output: Output): string {
  const say = (text: string | undefined): string =>
    text ? `Say to the person, word for word: ${JSON.stringify(text)}` : "";
  switch (output.kind) {
    case "say":
      return say(output.text);
    case "generate_reply":
      return `In your reply: ${output.instructions}`;
    case "add_message":
      return `Keep in mind: ${output.text}`;
    case "handoff":
      return [
        say(output.message),
        say(output.greeting),
        `From now on your instructions are: ${JSON.stringify(output.prompt)}`,
      ]
        .filter(Boolean)
        .join(" ");
    case "transfer":
      return `Transfer the call to ${output.destination}.`;
    case "end_call":
      return "Then end the call.";
    case "frontend_rpc":
      return "";
  }
}
