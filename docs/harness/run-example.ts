import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Trace } from "@patchbay/definitions";
import type { ExampleWorld } from "./example-world.ts";

const run = promisify(execFile);
const DOCUMENTED_URL = "http://127.0.0.1:4400";
const COMMAND = join(import.meta.dirname, "../../apps/server/dist/main.mjs");

/** `path` is in a scratch copy of its folder. Returns what the example printed. */
export function runExample(path: string, world: ExampleWorld): Promise<string> {
  if (path.endsWith(".tool.json")) return runTool(path, world);
  return path.endsWith(".sh")
    ? runShell(path, world)
    : runProcess(process.execPath, ["--experimental-websocket", "--import", "tsx", path], { path, world });
}

async function runProcess(
  command: string,
  args: string[],
  { path, world }: { path: string; world: ExampleWorld },
): Promise<string> {
  const env = {
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    NO_COLOR: "1",
    ...world.environment,
  };
  return (await run(command, args, { cwd: dirname(path), env, timeout: 50_000 })).stdout;
}

/** A folder's scripts share their variables, as they do when they are pasted into one terminal. */
function runShell(path: string, world: ExampleWorld): Promise<string> {
  const script = [
    "set -ae",
    "[ ! -f .variables ] || . ./.variables",
    `patchbay() { node ${JSON.stringify(COMMAND)} "$@"; }`,
    // Each answer on a line of its own, so that it can be formatted.
    "curl() { command curl -w '\\n' \"$@\"; }",
    readFileSync(path, "utf8").replaceAll(DOCUMENTED_URL, world.url),
    "export -p > .variables",
  ];
  return runProcess("bash", ["-c", script.join("\n")], { path, world });
}

/** Publishes the tool, which must pass its checks, and shows the parts of a test run that a reader cares about. */
async function runTool(path: string, { client }: ExampleWorld): Promise<string> {
  const inputPath = path.replace(".tool.json", ".input.json");
  const { id } = await client.ok("POST", "/v1/tools", readFileSync(path, "utf8"));
  await client.ok("POST", `/v1/tools/${id}/publish`);
  const trace: Trace = await client.ok(
    "POST",
    `/v1/tools/${id}/run`,
    existsSync(inputPath) ? readFileSync(inputPath, "utf8") : {},
  );
  const { error, outputs, tooldata, userdata, llm_response } = trace;
  const sent = trace.steps.flatMap(({ detail: { request } }) =>
    request ? [request.method, request.url, request.body].filter(Boolean).join(" ") : [],
  );
  const shown = Object.entries({ sent, error, outputs, tooldata, userdata }).filter(
    ([, value]) => value !== null && Object.keys(value).length > 0,
  );
  return JSON.stringify({ ...Object.fromEntries(shown), llm_response });
}
