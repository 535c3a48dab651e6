import { checkDefinitions } from "../cli/check-definitions.ts";
import { EXIT_FAILED } from "../cli/command-error.ts";
import { loadDefinitions } from "../cli/files/load-definitions.ts";
import { count, paint } from "../cli/paint.ts";
import { formatProblem, hasErrors, type Problem } from "../cli/problems.ts";

export async function check(
  paths: string[],
  { json, strict }: { json?: boolean; strict?: boolean },
): Promise<void> {
  const loaded = await loadDefinitions(paths);
  const definitions = [...loaded.definitions.values()];
  const problems = [...loaded.problems, ...checkDefinitions(definitions)];
  if (definitions.length === 0 && !hasErrors(problems))
    problems.push({
      file: paths.join(", "),
      severity: "error",
      message: "There is no tool and no agent here.",
    });
  if (hasErrors(problems) || (strict && problems.length > 0)) process.exitCode = EXIT_FAILED;
  if (json) return console.log(JSON.stringify({ problems }, null, 2));

  for (const problem of problems)
    console.log(paint(problem.severity === "error" ? "red" : "yellow", formatProblem(problem)));
  const tools = definitions.filter(({ kind }) => kind === "tool").length;
  const tally = (wanted: Problem["severity"]): string =>
    count(problems.filter(({ severity }) => severity === wanted).length, wanted);
  console.log(
    `${count(tools, "tool")}, ${count(definitions.length - tools, "agent")}: ${tally("error")}, ${tally("warning")}.`,
  );
}
