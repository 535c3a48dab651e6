import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { identifierSchema, testCaseSchema, toFindings, type TestCase } from "@patchbay/definitions";
import { stringify } from "yaml";
import { findFiles, isTestFile } from "../files/find-files.ts";
import { formatOf, readSources } from "../files/read-sources.ts";
import { toProblems } from "../files/source.ts";
import { errorAt, ProblemsError } from "../problems.ts";

const testFileSchema = testCaseSchema.extend({ tool: identifierSchema });

export interface LocalTest {
  file: string;
  /** The name of its tool. */
  tool: string;
  test: TestCase;
}

/** The tests in these files and folders, one to a file. */
export async function loadTests(paths: string[]): Promise<LocalTest[]> {
  const tests = new Map<string, LocalTest>();
  for (const file of findFiles(paths).filter(isTestFile)) {
    const [source, ...others] = await readSources(file);
    if (!source || others.length > 0) throw errorAt({ file }, "A test file holds one test.");
    const { data, error } = testFileSchema.safeParse(source.value);
    if (error) throw new ProblemsError(toProblems(source, toFindings(error)));
    const { tool, ...test } = data;
    const namesake = tests.get(`${tool} ${test.name}`);
    if (namesake) throw errorAt(source.locate(["name"]), `Another test of this name is in ${namesake.file}.`);
    tests.set(`${tool} ${test.name}`, { file, tool, test });
  }
  return [...tests.values()];
}

export async function writeTest({ file, tool, test }: LocalTest): Promise<void> {
  const value = { tool, ...test };
  await mkdir(dirname(file), { recursive: true });
  const options = { lineWidth: 0, aliasDuplicateObjects: false };
  await writeFile(
    file,
    formatOf(file) === "json" ? `${JSON.stringify(value, null, 2)}\n` : stringify(value, options),
  );
}
