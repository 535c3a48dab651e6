import { describeIssues, testRunInputSchema, toFindings, type TestRunInput } from "@patchbay/definitions";
import { isJsonObject, parseJson } from "@patchbay/json";
import { CommandError, EXIT_MISUSED } from "./command-error.ts";
import { readSources } from "./files/read-sources.ts";
import { toProblems } from "./files/source.ts";
import { errorAt, ProblemsError } from "./problems.ts";

export interface RunInputOptions {
  input?: string;
  args?: string;
  userdata?: string;
  vars?: string;
  systemVars?: string;
  mocks?: string;
  timezone?: string;
}

const JSON_OPTIONS = [
  { field: "arguments", option: "args", flag: "--args" },
  { field: "userdata", option: "userdata", flag: "--userdata" },
  { field: "vars", option: "vars", flag: "--vars" },
  { field: "system_vars", option: "systemVars", flag: "--system-vars" },
  { field: "mocks", option: "mocks", flag: "--mocks" },
] as const;

/** The input of a test run, as the API takes it. An option replaces the same field of the file. */
export async function readRunInput(options: RunInputOptions): Promise<TestRunInput> {
  const input: Record<string, unknown> =
    options.input === undefined ? {} : await readInputFile(options.input);
  if (options.timezone !== undefined) input.timezone = options.timezone;
  for (const { field, option, flag } of JSON_OPTIONS) {
    const text = options[option];
    try {
      if (text !== undefined) input[field] = parseJson(text);
    } catch (error) {
      throw new CommandError(
        `${flag} takes JSON, in single quotes for the shell. ${(error as Error).message}`,
        EXIT_MISUSED,
      );
    }
  }
  const { data, error } = testRunInputSchema.safeParse(input);
  if (data) return data;
  throw new CommandError(describeIssues(error).join("\n"), EXIT_MISUSED);
}

async function readInputFile(file: string): Promise<TestRunInput> {
  const [source, ...others] = await readSources(file);
  if (!source || others.length > 0 || !isJsonObject(source.value))
    throw errorAt({ file }, "The file must hold one object.");
  const { data, error } = testRunInputSchema.safeParse(source.value);
  if (error) throw new ProblemsError(toProblems(source, toFindings(error)));
  return data;
}
