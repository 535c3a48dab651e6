import { agentConfigSchema } from "@patchbay/definitions";
import { checkDefinitions, type Surroundings } from "../cli/check-definitions.ts";
import { CommandError } from "../cli/command-error.ts";
import { mapReferences } from "../cli/definition.ts";
import { loadDefinitions } from "../cli/files/load-definitions.ts";
import { count, paint } from "../cli/paint.ts";
import { formatProblem, hasErrors, ProblemsError } from "../cli/problems.ts";
import { applyPush } from "../cli/sync/apply-push.ts";
import { planPush, type Change } from "../cli/sync/plan-push.ts";
import { previewPush, printDependents, printProblems } from "../cli/sync/preview-push.ts";
import { printDiff } from "../cli/sync/print-diff.ts";
import { collect, PAGE, readWorkspace, type Workspace } from "../cli/sync/read-workspace.ts";
import { loadTests } from "../cli/tests/load-tests.ts";
import { printReplay, replayTests } from "../cli/tests/replay-tests.ts";
import { findChangedTests } from "../cli/tests/sync-tests.ts";

interface PushOptions {
  url?: string;
  dryRun?: boolean;
  force?: boolean;
  message?: string;
}

export async function push(paths: string[], { url, dryRun, force, message }: PushOptions): Promise<void> {
  const loaded = await loadDefinitions(paths);
  if (hasErrors(loaded.problems)) throw new ProblemsError(loaded.problems);
  if (loaded.definitions.size === 0)
    throw new CommandError(`There is no tool and no agent in ${paths.join(", ")}.`);

  const workspace = await readWorkspace(url);
  // A file in the API's own shape has ids.
  const definitions = Array.from(loaded.definitions.values(), (local) => ({
    ...mapReferences(local, (_, id) => workspace.names.get(id)),
    source: local.source,
  }));
  const problems = [...loaded.problems, ...checkDefinitions(definitions, await readSurroundings(workspace))];
  if (hasErrors(problems)) throw new ProblemsError(problems);
  for (const problem of problems) console.error(formatProblem(problem));

  const localTests = await loadTests(paths);
  const broken = (await replayTests(localTests, definitions)).filter(
    ({ differences }) => differences.length > 0,
  );
  broken.forEach(printReplay);
  if (broken.length > 0)
    throw new CommandError(`Nothing was pushed: ${count(broken.length, "test")} failed.`);
  const tests = await findChangedTests(localTests, workspace);

  const { changes, leftBehind } = planPush(definitions, workspace);
  for (const label of leftBehind)
    console.error(
      `warning: The ${label} keeps its old tool versions, because publishing it would also publish its draft.`,
    );
  if (changes.length + tests.length === 0) {
    printProblems((await workspace.client.impact.listProblems()).problems);
    return console.log(`The workspace ${workspace.title} is up to date.`);
  }
  for (const { action, label, remote, definition } of changes) {
    console.log(paint("bold", `${action} ${label}`));
    if (action === "update" && remote) printDiff(remote.definition, definition);
  }
  for (const { tool, test } of tests) console.log(paint("bold", `save test ${tool}: ${test.name}`));
  const { dependents, refusal } = await previewPush(changes, workspace);
  printDependents(dependents, changes);
  if (refusal !== null) throw new CommandError(`Nothing was pushed: ${refusal}`);

  const overwritten = force ? [] : changes.filter(overwritesDraft).map(({ label }) => label);
  if (overwritten.length > 0) {
    throw new CommandError(
      `Nothing was pushed: the workspace has unpublished edits to ${overwritten.join(", ")}. Pull them, or overwrite them with --force.`,
    );
  }
  const summary = `${count(changes.length + tests.length, "change")} to the workspace ${workspace.title}`;
  if (dryRun) return console.log(`Would push ${summary}.`);
  await applyPush(changes, workspace, {
    changelog: message,
    tests,
    onPublished: (label, version) => console.log(paint("green", `published ${label}, version ${version}`)),
  });
  console.log(`Pushed ${summary}.`);
}

async function readSurroundings({ client, remotes }: Workspace): Promise<Surroundings> {
  const secrets = await collect(client.secrets.list(PAGE));
  return {
    secrets: new Map(secrets.map(({ name, allowed_hosts }) => [name, allowed_hosts])),
    published: [...remotes.values()].flatMap(({ resource, definition }) =>
      resource.published_version === null ? [] : definition,
    ),
  };
}

/** A draft that was never published exists nowhere else. An empty agent may be what an interrupted push left. */
function overwritesDraft({ action, remote }: Change): boolean {
  if (action !== "update" || !remote?.resource.has_unpublished_changes) return false;
  const { kind, body } = remote.definition;
  return kind === "tool" || JSON.stringify(body.config) !== JSON.stringify(agentConfigSchema.parse({}));
}
