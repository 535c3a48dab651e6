import type { ServerResponse } from "node:http";
import type { ModelRequest, ReplyStep, Step } from "./script.ts";
import type { Reply, WireFormat } from "./wire-format.ts";

interface Exchange {
  format: WireFormat;
  request: ModelRequest;
  response: ServerResponse;
  number: number;
}

export async function playStep(step: Step, exchange: Exchange): Promise<void> {
  const { format, request, response } = exchange;
  if (typeof step === "function") return playStep(await step(request), exchange);
  if (typeof step === "string") return playStep({ text: step }, exchange);

  if ("status" in step) {
    const body = step.body ?? format.errorBody(step.status, `The script answers ${step.status}.`);
    response.writeHead(step.status, { "content-type": "application/json", ...step.headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
    return;
  }

  const { content, ending } = format.streamReply(toReply(step, exchange));
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  for (const event of content) response.write(event);
  await step.hold;
  // Unlike destroying the socket, ending it first delivers what was written.
  if (step.drop) response.socket?.end();
  else response.end(ending.join(""));
}

function toReply({ text = "", toolCalls = [] }: ReplyStep, { format, request, number }: Exchange): Reply {
  const words = text.match(/\s*\S+|\s+/g) ?? [];
  return {
    number,
    model: format.modelName,
    words,
    toolCalls: toolCalls.map(({ name, args = {}, id }, index) => ({
      // The port keeps ids apart when a conversation moves from one scripted model to another.
      id: id ?? `call_${request.headers.host?.split(":")[1]}_${number}_${index + 1}`,
      name,
      argumentsText: typeof args === "string" ? args : JSON.stringify(args),
    })),
    usage: { input: Math.ceil(request.text.length / 4), output: words.length + toolCalls.length },
  };
}
