import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { EXIT_FAILED } from "../cli/command-error.ts";
import { loadDefinitions } from "../cli/files/load-definitions.ts";
import { printDefinition } from "../cli/files/print-definition.ts";
import { count, paint } from "../cli/paint.ts";
import { hasErrors, ProblemsError } from "../cli/problems.ts";
import { planPull, type PullOptions } from "../cli/sync/plan-pull.ts";
import { printDiff } from "../cli/sync/print-diff.ts";
import { readWorkspace } from "../cli/sync/read-workspace.ts";
import { loadTests } from "../cli/tests/load-tests.ts";
import { pullTests } from "../cli/tests/sync-tests.ts";

export async function pull(
  folder: string,
  { url, dryRun, ...options }: Omit<PullOptions, "folder"> & { url?: string; dryRun?: boolean },
): Promise<void> {
  const paths = existsSync(folder) ? [folder] : [];
  const { definitions, problems } = await loadDefinitions(paths);
  const localTests = await loadTests(paths);
  // What a broken file defines is not known, and it would get a second file.
  if (hasErrors(problems)) throw new ProblemsError(problems);
  const workspace = await readWorkspace(url);
  const changes = await planPull(definitions, workspace, { ...options, folder });

  for (const { file, format, before, after, refusal } of changes) {
    if (refusal) console.log(paint("yellow", `keep ${file}: ${refusal}.`));
    else console.log(paint("bold", `${before ? "update" : "create"} ${file}`));
    if (before) printDiff(before, after);
    if (refusal || dryRun) continue;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, printDefinition(after, format), { flag: before ? "w" : "wx" });
  }
  for (const [label, { source }] of definitions) {
    if (!workspace.remotes.has(label)) console.log(paint("dim", `The ${label} is only in ${source.file}.`));
  }

  const tests = await pullTests(localTests, workspace, { ...options, folder, dryRun });
  const kept = changes.filter(({ refusal }) => refusal).length + tests.kept;
  const total = changes.length + tests.written + tests.kept;
  if (kept > 0) process.exitCode = EXIT_FAILED;
  if (total === 0) return console.log(`${folder} has all that the workspace ${workspace.title} has.`);
  const written = `${dryRun ? "Would write" : "Wrote"} ${count(total - kept, "file")}`;
  console.log(`${written} from the workspace ${workspace.title}${kept > 0 ? `, and kept ${kept}` : ""}.`);
}
