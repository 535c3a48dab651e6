import type { Output } from "./run.ts";

/** Asks a model that is not ours to perform an output. Empty where there is nothing that a model could do. */
export function toInstruction(output: Output): string {
  switch (output.kind) {
    case "say":
      return say(output.text);
    case "generate_reply":
      return `In your reply: ${output.instructions}`;
    case "add_message":
      return `Keep in mind: ${output.text}`;
    case "handoff": {
      const prompt = `From now on your instructions are: ${JSON.stringify(output.prompt)}`;
      return [say(output.message), say(output.greeting), prompt].filter(Boolean).join(" ");
    }
    case "transfer":
      return `Transfer the call to ${output.destination}.`;
    case "end_call":
      return "Then end the call.";
    case "frontend_rpc":
      return "";
  }
}

function say(text: string | undefined): string {
  return text ? `Say to the person, word for word: ${JSON.stringify(text)}` : "";
}
