import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { anthropicFormat } from "./scripted-model/anthropic-format.ts";
import { googleFormat } from "./scripted-model/google-format.ts";
import { openaiCompatibleFormat } from "./scripted-model/openai-compatible-format.ts";
import { openaiFormat } from "./scripted-model/openai-format.ts";
import { playStep } from "./scripted-model/play-step.ts";
import { findRefusal, readRequest } from "./scripted-model/read-request.ts";
import type { ModelRequest, Provider, Step } from "./scripted-model/script.ts";
import type { WireFormat } from "./scripted-model/wire-format.ts";

export type * from "./scripted-model/script.ts";

export interface ScriptOptions {
  provider?: Provider;
  /** Answers every request past the end of the script. With it, steps may also go unused. */
  rest?: Step;
}

export interface ScriptedModel {
  /** For an agent's `config.model`. */
  config: { provider: Provider; name: string; base_url: string };
  /** The server's origin. */
  url: string;
  requests: ModelRequest[];
  /** The oldest request that this method has not yet returned, waiting for it if need be. */
  nextRequest: () => Promise<ModelRequest>;
  push: (...steps: Step[]) => void;
  close: () => Promise<void>;
  /** Throws if a request was refused or unexpected, or a step was left over. */
  verify: () => void;
}

const formats: Record<Provider, () => WireFormat> = {
  "openai-compatible": openaiCompatibleFormat,
  openai: openaiFormat,
  anthropic: anthropicFormat,
  google: googleFormat,
};

/** A stand-in for a model vendor on loopback, which answers each request with the script's next step. */
export async function startScriptedModel(
  steps: Step[],
  { provider = "openai-compatible", rest }: ScriptOptions = {},
): Promise<ScriptedModel> {
  const format = formats[provider]();
  const script = [...steps];
  const requests: ModelRequest[] = [];
  const problems: string[] = [];
  let returned = 0;

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const closed = new Promise<void>((resolve) => response.once("close", resolve));
    // A client that gives up while still sending has asked for nothing.
    const text = await readText(incoming).catch(() => undefined);
    if (text === undefined) return;
    const request = { ...readRequest(format, incoming, text), closed };
    const number = requests.push(request);
    server.emit("recorded");

    const refusal = findRefusal(format, request);
    const step = refusal ? undefined : (script.shift() ?? rest);
    if (step !== undefined) return playStep(step, { format, request, response, number });

    const { status, message } = refusal ?? { status: 400, message: "The script has no step left." };
    problems.push(`Request ${number}: ${message} It ended with ${JSON.stringify(request.messages.at(-1))}.`);
    return playStep(
      { status, body: format.errorBody(status, message) },
      { format, request, response, number },
    );
  }

  const server = createServer({ keepAliveTimeout: 0 }, (incoming, response) => {
    answer(incoming, response).catch((error: unknown) => {
      problems.push(`Answering failed: ${error instanceof Error ? error.stack : String(error)}`);
      response.destroy();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    config: { provider, name: format.modelName, base_url: url + format.basePath },
    url,
    requests,
    async nextRequest() {
      const index = returned++;
      for (;;) {
        const request = requests[index];
        if (request) return request;
        await once(server, "recorded");
      }
    },
    push: (...more) => void script.push(...more),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
    verify() {
      const unused = rest === undefined ? script.map((step) => `Unused step: ${describeStep(step)}`) : [];
      const faults = [...problems, ...unused];
      if (faults.length > 0)
        throw new Error(`The scripted model was not used as scripted.\n${faults.join("\n")}`);
    },
  };
}

function describeStep(step: Step): string {
  return typeof step === "function" ? String(step) : JSON.stringify(step);
}
