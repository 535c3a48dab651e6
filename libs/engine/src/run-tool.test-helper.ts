import { testRunInputSchema, toolDefinitionSchema, type Trace } from "@patchbay/definitions";
import { createNetworkGuard } from "@patchbay/network-guard";
import { createSandbox } from "@patchbay/sandbox";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { afterAll } from "vitest";
import { compileTool, OAuthTokens, testRun, type RunOutcome } from "./index.ts";

const guard = createNetworkGuard({ allow: "127.0.0.1,127.0.0.2" });
const sandbox = createSandbox();
afterAll(() => Promise.all([guard.close(), sandbox.close()]));

export const KEY = "sk/live+0123456789";
const secrets = new Map([
  ["KEY", { value: KEY, allowedHosts: [] }],
  ["BOUND", { value: "bound-0123456789", allowedHosts: ["127.0.0.1"] }],
  ["PIN", { value: "4x7q", allowedHosts: ["127.0.0.1"] }],
]);

export function start(
  operations: object[],
  input: object = {},
  { oauthTokens = new OAuthTokens(), ...tool } = {},
): Promise<RunOutcome> {
  const plan = compileTool(toolDefinitionSchema.parse({ name: "t", operations, ...tool }));
  return testRun(plan, testRunInputSchema.parse(input), {
    id: "run_1",
    secrets,
    sandbox,
    oauthTokens,
    send: (request) => guard.send(request),
  });
}

export const run = async (...given: Parameters<typeof start>): Promise<Trace> =>
  (await start(...given)).trace;

export const answering = (status: number, body = "", headers = {}): ReturnType<typeof loopbackApi> =>
  loopbackApi((_, response) => void response.writeHead(status, headers).end(body));

export const responses = (trace: Trace): unknown[] => JSON.parse(trace.llm_response ?? "").responses;
