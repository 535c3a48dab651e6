import { describeDifference, type Finding, type TestResult } from "@patchbay/definitions";
import { replayTest, type Plan } from "@patchbay/engine";
import type { SavedTestRepository } from "@patchbay/persistence";
import type { Sandbox } from "@patchbay/sandbox";

/** Reads one test at a time, so that neither the database nor the event loop is held for long. */
export async function replaySavedTests(
  { id: toolId, compile }: { id: string; compile: () => Promise<Plan> },
  tests: SavedTestRepository,
  sandbox: Sandbox,
): Promise<TestResult[]> {
  const names = await tests.listNames(toolId);
  if (names.length === 0) return [];
  const plan = await compile();
  const results: TestResult[] = [];
  for (const { id, name } of names) {
    const row = await tests.find(toolId, id);
    if (!row) continue;
    const { differences, unansweredStep = null } = await replayTest(plan, row.content, sandbox);
    results.push({
      test_id: id,
      name,
      passed: differences.length === 0,
      expected_error: row.content.expected.error,
      differences,
      unanswered_step: unansweredStep,
    });
  }
  return results;
}

export function toTestFindings({ test_id, name, differences }: TestResult): Finding[] {
  return differences.map((difference) => ({
    path: `tests.${test_id}`,
    code: "test_failed",
    message: `The test '${name}' differs at ${difference.path}: ${describeDifference(difference)}.`,
  }));
}
