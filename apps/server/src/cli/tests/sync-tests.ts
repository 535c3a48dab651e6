import { existsSync } from "node:fs";
import { join } from "node:path";
import { testCaseSchema, type TestCase } from "@patchbay/definitions";
import { labelOf } from "../definition.ts";
import { paint } from "../paint.ts";
import { fileStem } from "../sync/plan-pull.ts";
import { collect, PAGE, type Workspace } from "../sync/read-workspace.ts";
import { writeTest, type LocalTest } from "./load-tests.ts";

/** A copy in which a handoff's target is an id for the API, or a name for a file. */
export function mapHandoffs(test: TestCase, replace: (target: string) => string | undefined): TestCase {
  const outputs = test.expected.outputs.map((output) => {
    const target = output.target_agent_id;
    return typeof target === "string" ? { ...output, target_agent_id: replace(target) ?? target } : output;
  });
  return { ...test, expected: { ...test.expected, outputs } };
}

async function readTests({ client, remotes, names }: Workspace, tool: string): Promise<TestCase[]> {
  const id = remotes.get(labelOf("tool", tool))?.resource.id;
  const tests = id === undefined ? [] : await collect(client.tests.list(id, PAGE));
  return tests.map((test) => mapHandoffs(testCaseSchema.strip().parse(test), (target) => names.get(target)));
}

const isSame = (left: TestCase, right: TestCase): boolean => JSON.stringify(left) === JSON.stringify(right);

/** The tests that the workspace lacks, or has otherwise. */
export async function findChangedTests(locals: LocalTest[], workspace: Workspace): Promise<LocalTest[]> {
  const changed: LocalTest[] = [];
  for (const tool of new Set(locals.map((local) => local.tool))) {
    const remote = await readTests(workspace, tool);
    changed.push(
      ...locals.filter((local) => local.tool === tool && !remote.some((test) => isSame(test, local.test))),
    );
  }
  return changed;
}

/** Writes the workspace's tests, and counts the files. A test has no history, so a file that differs is kept. */
export async function pullTests(
  locals: LocalTest[],
  workspace: Workspace,
  { folder, format, force, dryRun }: { folder: string; format: string; force?: boolean; dryRun?: boolean },
): Promise<{ written: number; kept: number }> {
  const counts = { written: 0, kept: 0 };
  for (const { definition } of workspace.remotes.values()) {
    if (definition.kind !== "tool") continue;
    const tool = definition.body.name;
    for (const test of await readTests(workspace, tool)) {
      const local = locals.find((one) => one.tool === tool && one.test.name === test.name);
      if (local && isSame(local.test, test)) continue;
      if (local && !force) {
        console.log(
          paint("yellow", `keep ${local.file}: it differs from the workspace's test. --force overwrites it.`),
        );
        counts.kept++;
        continue;
      }
      const file = local?.file ?? freeFile(join(folder, "tests", tool, fileStem(test.name, "test")), format);
      console.log(paint("bold", `${local ? "update" : "create"} ${file}`));
      if (test.input.system_vars.contact_key !== undefined)
        console.log(
          paint("yellow", "  It holds a contact's data. Erasing the contact does not reach this file."),
        );
      if (!dryRun) await writeTest({ file, tool, test });
      counts.written++;
    }
  }
  return counts;
}

function freeFile(stem: string, format: string): string {
  for (let count = 1; ; count++) {
    const file = `${stem}${count > 1 ? `-${count}` : ""}.test.${format}`;
    if (!existsSync(file)) return file;
  }
}
