import { randomUUID } from "node:crypto";
import {
  traitsOf,
  walkOperations,
  type TestRunInput,
  type ToolDefinition,
  type Trace,
} from "@patchbay/definitions";
import { compileTool, OAuthTokens, testRun, type Secrets } from "@patchbay/engine";
import type { NetworkGuard } from "@patchbay/network-guard";
import { createSandbox } from "@patchbay/sandbox";
import { CommandError, EXIT_FAILED, EXIT_MISUSED } from "../cli/command-error.ts";
import { loadDefinitions } from "../cli/files/load-definitions.ts";
import { printTrace } from "../cli/print-trace.ts";
import { checkDefinitions } from "../cli/check-definitions.ts";
import { hasErrors, ProblemsError } from "../cli/problems.ts";
import { readRunInput, type RunInputOptions } from "../cli/read-run-input.ts";

export async function run(
  file: string,
  options: RunInputOptions & { tool?: string; json?: boolean },
): Promise<void> {
  const input = await readRunInput(options);
  const tool = await loadTool(file, options.tool);
  const trace = await runAlone(tool, input);
  if (options.json) console.log(JSON.stringify(trace, null, 2));
  else printTrace(tool.name, trace);
  if (!trace.ok) process.exitCode = EXIT_FAILED;
}

async function loadTool(file: string, name: string | undefined): Promise<ToolDefinition> {
  const { definitions, problems } = await loadDefinitions([file]);
  if (hasErrors(problems)) throw new ProblemsError(problems);
  const tools = [...definitions.values()].filter((definition) => definition.kind === "tool");
  if (tools.length === 0) throw new CommandError(`${file} has no tool.`);
  const [tool, ...others] = tools.filter(({ body }) => name === undefined || body.name === name);
  if (!tool || others.length > 0)
    throw new CommandError(
      `Choose a tool with --tool: ${tools.map(({ body }) => body.name).join(", ")}.`,
      EXIT_MISUSED,
    );
  // A run sends real requests, so one that could never be published does not start.
  const errors = checkDefinitions([tool]).filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new ProblemsError(errors);
  return tool.body;
}

async function runAlone(tool: ToolDefinition, input: TestRunInput): Promise<Trace> {
  const plan = compileTool(tool);
  const secrets = readSecrets([...plan.access.secrets]);
  const maySend = [...walkOperations(tool.operations)].some(
    ({ operation }) => traitsOf(operation).actsOn === "network",
  );
  const guard = maySend && !input.mocks ? await openGuard() : undefined;
  const sandbox = createSandbox();
  try {
    const { trace, finalSteps } = await testRun(plan, input, {
      id: `run_${randomUUID().replaceAll("-", "")}`,
      secrets,
      sandbox,
      oauthTokens: new OAuthTokens(),
      send: (request) => (guard as NetworkGuard).send(request),
    });
    return { ...trace, steps: (await finalSteps) ?? trace.steps };
  } finally {
    await Promise.all([guard?.close(), sandbox.close()]);
  }
}

function readSecrets(names: string[]): Secrets {
  const missing = names.filter((name) => !process.env[name]);
  if (missing.length > 0)
    throw new CommandError(
      `The tool reads secrets that are not in the environment. Set ${missing.join(", ")}.`,
    );
  return new Map(names.map((name) => [name, { value: process.env[name] ?? "", allowedHosts: [] }]));
}

/** The HTTP client takes longer to load than a run with mocks takes in all. */
async function openGuard(): Promise<NetworkGuard> {
  const { createNetworkGuard } = await import("@patchbay/network-guard");
  try {
    return createNetworkGuard({ allow: process.env.PATCHBAY_EGRESS_ALLOW });
  } catch (error) {
    throw new CommandError((error as Error).message);
  }
}
