import type { ServerProcess } from "@patchbay/testing/server-process";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { Client } from "undici";
import { API_KEY, argumentsOf, bookingTool, verifyRun } from "../engine/workload.ts";

/** A server that does the workload at `POST /v1/calls/{id}/tools/book`, and answers as Patchbay does. */
export interface BookingService {
  url: string;
  key: string;
  startCall(): Promise<string>;
}

export interface BookingAnswer {
  llm_response: string;
  outputs: { text: string }[];
  userdata: { name: string };
}

export async function publishBooking(server: ServerProcess, apiUrl: string): Promise<BookingService> {
  await server.ok("POST", "/v1/secrets", { name: "API_KEY", value: API_KEY, allowed_hosts: ["127.0.0.1"] });
  const { id } = await server.ok("POST", "/v1/tools", bookingTool(apiUrl));
  await server.ok("POST", `/v1/tools/${id}/publish`);
  const workspace = new TestWorkspace(server);
  const agent = await workspace.agent({ tools: [{ tool_id: id }] });
  return { url: server.url, key: server.key, startCall: async () => (await workspace.call(agent)).id };
}

let runs = 0;

/** One connection to a service. */
export class Caller {
  readonly #client: Client;
  readonly #headers: Record<string, string>;

  constructor({ url, key }: BookingService) {
    this.#client = new Client(url);
    this.#headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  }

  /** Makes a run with new arguments, verifies its answer, and gives the milliseconds that it took. */
  async book(callId: string): Promise<number> {
    const args = argumentsOf(++runs);
    const startedAt = performance.now();
    const text = await this.#post(`/v1/calls/${callId}/tools/book`, {
      arguments: args,
      tool_call_id: `call_${runs}`,
    });
    const elapsed = performance.now() - startedAt;
    const { outputs, userdata, llm_response }: BookingAnswer = JSON.parse(text);
    verifyRun(args, { said: outputs[0]?.text, remembered: userdata.name, told: llm_response });
    return elapsed;
  }

  close(): Promise<void> {
    return this.#client.destroy();
  }

  /** `dispatch` is undici's cheapest entrance, and the load shares its cores with the server. */
  #post(path: string, body: object): Promise<string> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let status = 0;
      this.#client.dispatch(
        { method: "POST", path, headers: this.#headers, body: JSON.stringify(body) },
        {
          onRequestStart() {},
          onResponseStart: (_, statusCode) => void (status = statusCode),
          onResponseData: (_, chunk) => void chunks.push(chunk),
          onResponseEnd() {
            const text = Buffer.concat(chunks).toString();
            if (status === 200) resolve(text);
            else reject(new Error(`${path} answered ${status}: ${text}`));
          },
          onResponseError: (_, error) => reject(error),
        },
      );
    });
  }
}
