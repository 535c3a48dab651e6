import { describeDifference, type ToolDefinition } from "@patchbay/definitions";
import { compileTool, replayTest, type Plan, type Replay } from "@patchbay/engine";
import { createSandbox } from "@patchbay/sandbox";
import { suggest } from "@patchbay/templating";
import type { Definition } from "../definition.ts";
import { paint } from "../paint.ts";
import { errorAt } from "../problems.ts";
import type { LocalTest } from "./load-tests.ts";

export type ReplayedTest = LocalTest & Replay;

export async function replayTests(
  tests: LocalTest[],
  definitions: Iterable<Definition>,
): Promise<ReplayedTest[]> {
  const tools = new Map<string, ToolDefinition>();
  for (const { kind, body } of definitions) if (kind === "tool") tools.set(body.name, body);
  const plans = new Map<string, Plan>();
  const sandbox = createSandbox();
  try {
    const replayed: ReplayedTest[] = [];
    for (const local of tests) {
      const tool = tools.get(local.tool);
      if (!tool)
        throw errorAt(
          { file: local.file },
          `The tool '${local.tool}' is not in these files.${suggest(local.tool, tools.keys())}`,
        );
      const plan = plans.get(tool.name) ?? compileTool(tool);
      plans.set(tool.name, plan);
      replayed.push({ ...local, ...(await replayTest(plan, local.test, sandbox)) });
    }
    return replayed;
  } finally {
    await sandbox.close();
  }
}

export function printReplay({ file, tool, test, differences }: ReplayedTest): void {
  const expects = test.expected.error === null ? "" : " (expects a failure)";
  if (differences.length === 0) return console.log(paint("green", `pass ${tool}: ${test.name}${expects}`));
  console.log(paint("red", `FAIL ${tool}: ${test.name} (${file})`));
  for (const difference of differences)
    console.log(paint(undefined, `  ${difference.path}: ${describeDifference(difference)}`));
}
