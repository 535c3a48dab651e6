import { CommandError, EXIT_FAILED } from "../cli/command-error.ts";
import { loadDefinitions } from "../cli/files/load-definitions.ts";
import { count, paint } from "../cli/paint.ts";
import { hasErrors, ProblemsError } from "../cli/problems.ts";
import { loadTests, writeTest } from "../cli/tests/load-tests.ts";
import { printReplay, replayTests } from "../cli/tests/replay-tests.ts";

export async function test(
  paths: string[],
  { update, json }: { update?: boolean; json?: boolean },
): Promise<void> {
  const { definitions, problems } = await loadDefinitions(paths);
  if (hasErrors(problems)) throw new ProblemsError(problems);
  const replays = await replayTests(await loadTests(paths), definitions.values());
  // A pipeline that finds no tests has checked nothing.
  if (replays.length === 0)
    throw new CommandError(`There is no .test.yaml or .test.json file in ${paths.join(", ")}.`);

  const broken = replays.filter(({ differences }) => differences.length > 0);
  const accepted = update ? broken.filter(({ unansweredStep }) => unansweredStep === undefined) : [];
  for (const { file, tool, test, actual } of accepted)
    await writeTest({ file, tool, test: { ...test, expected: actual } });
  const failed = broken.length - accepted.length;
  if (failed > 0) process.exitCode = EXIT_FAILED;

  if (json) {
    const results = replays.map(({ file, tool, test, differences }) => ({
      file,
      tool,
      name: test.name,
      passed: differences.length === 0,
      differences,
    }));
    return console.log(JSON.stringify({ results }, null, 2));
  }
  for (const replay of replays) {
    printReplay(replay);
    if (accepted.includes(replay)) console.log(paint("yellow", "  The file now expects this."));
  }
  const updated = update ? `, ${accepted.length} updated` : "";
  console.log(
    `${count(replays.length, "test")}: ${replays.length - broken.length} passed, ${failed} failed${updated}.`,
  );
}
