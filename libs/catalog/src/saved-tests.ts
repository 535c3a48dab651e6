import {
  MAX_TESTS_PER_TOOL,
  notFound,
  PatchbayError,
  toPage,
  type NewSavedTest,
  type Page,
  type PageInput,
  type Run,
  type SavedTest,
  type SavedTestSummary,
  type TestCase,
  type TestReport,
} from "@patchbay/definitions";
import { recordTest, replayTest, type Plan } from "@patchbay/engine";
import type { SavedTestRepository, SavedTestRow } from "@patchbay/persistence";
import type { Sandbox } from "@patchbay/sandbox";
import { replaySavedTests } from "./replay-saved-tests.ts";
import type { Tools } from "./tools.ts";

interface TestReference {
  id: string;
  test_id: string;
}

/** The tests of a workspace's tools. `id` is the tool's throughout. */
export class SavedTests {
  readonly #tools: Tools;
  readonly #tests: SavedTestRepository;
  readonly #sandbox: Sandbox;

  constructor(tools: Tools, tests: SavedTestRepository, sandbox: Sandbox) {
    this.#tools = tools;
    this.#tests = tests;
    this.#sandbox = sandbox;
  }

  async saveRun(
    workspaceId: string,
    { id, name }: { id: string; name?: string },
    readRun: (id: string) => Promise<Run>,
  ): Promise<NewSavedTest> {
    let run = await readRun(id);
    if (run.repeat_of !== null) run = await readRun(run.repeat_of);
    const { test, adjusted } = await recordTest(
      run,
      await this.#planThatRan(workspaceId, run),
      this.#sandbox,
    );
    const chosen = name ?? (await this.#nameFor(run));
    const row = await this.#put(run.tool_id, { name: chosen, ...test }, { runId: run.id, replace: false });
    // An erasure empties runs first and deletes tests last, so one of the two sees the other.
    if ((await readRun(run.id)).input === null) {
      await this.#tests.delete(run.tool_id, row.id);
      throw new PatchbayError("CONFLICT", "This run has just been erased.");
    }
    return { ...summarize(row), expected_error: test.expected.error, adjusted };
  }

  async put(workspaceId: string, { id, ...test }: TestCase & { id: string }): Promise<SavedTestSummary> {
    await this.#tools.get(workspaceId, id);
    return summarize(await this.#put(id, test, { replace: true }));
  }

  async list(workspaceId: string, { id, ...page }: PageInput & { id: string }): Promise<Page<SavedTest>> {
    await this.#tools.get(workspaceId, id);
    const rows = await this.#tests.list(id, page);
    return toPage(
      rows.map((row) => ({ ...summarize(row), ...row.content })),
      page.limit,
      (test) => test.id,
    );
  }

  async rename(workspaceId: string, input: TestReference & { name: string }): Promise<SavedTestSummary> {
    const row = await this.#find(workspaceId, input);
    if (!(await this.#tests.rename(row.id, input.name))) throw nameTaken(input.name);
    return summarize({ ...row, name: input.name });
  }

  async delete(workspaceId: string, reference: TestReference): Promise<void> {
    await this.#tests.delete(reference.id, (await this.#find(workspaceId, reference)).id);
  }

  async run(workspaceId: string, id: string): Promise<TestReport> {
    const draft = await this.#tools.get(workspaceId, id);
    const results = await replaySavedTests(
      { id, compile: () => this.#tools.compiler.compileDraft(draft) },
      this.#tests,
      this.#sandbox,
    );
    return { revision: draft.revision, passed: results.every(({ passed }) => passed), results };
  }

  /** From now on the test expects what the draft gives. */
  async accept(workspaceId: string, input: TestReference & { revision?: number }): Promise<SavedTestSummary> {
    const row = await this.#find(workspaceId, input);
    const plan = await this.#tools.compiler.compileDraft(
      await this.#tools.draft(workspaceId, input.id, input.revision),
    );
    const { actual, unansweredStep } = await replayTest(plan, row.content, this.#sandbox);
    if (unansweredStep !== undefined) {
      throw new PatchbayError(
        "CONFLICT",
        `The test has no answer for step ${unansweredStep}. Save a new run as a test, and delete this one.`,
      );
    }
    await this.#tests.setContent(row.id, { ...row.content, expected: actual });
    return summarize(row);
  }

  /** A name that is taken stays if it is this very run's, so that saving a run twice is refused. */
  async #nameFor({ id, tool_id, created_at }: Run): Promise<string> {
    const wanted = `Run of ${created_at.slice(0, 10)} at ${created_at.slice(11, 19)} UTC`;
    const others = (await this.#tests.listNames(tool_id)).filter(({ runId }) => runId !== id);
    let name = wanted;
    for (let count = 2; others.some((other) => other.name === name); count++) name = `${wanted} (${count})`;
    return name;
  }

  /** Nothing if it was a draft that has changed since. */
  async #planThatRan(workspaceId: string, run: Run): Promise<Plan | undefined> {
    const tool = await this.#tools.get(workspaceId, run.tool_id);
    if (run.tool_version !== null) return this.#tools.plan(tool.id, run.tool_version);
    return run.input && tool.updated_at <= run.input.started_at
      ? this.#tools.compiler.compileDraft(tool)
      : undefined;
  }

  async #put(
    toolId: string,
    test: TestCase,
    options: { runId?: string; replace: boolean },
  ): Promise<SavedTestRow> {
    const others = (await this.#tests.listNames(toolId)).filter(({ name }) => name !== test.name);
    if (others.length >= MAX_TESTS_PER_TOOL)
      throw new PatchbayError(
        "CONFLICT",
        `A tool has at most ${MAX_TESTS_PER_TOOL} tests. Delete one first.`,
      );
    const row = await this.#tests.put(toolId, test, options);
    if (!row) throw nameTaken(test.name);
    return row;
  }

  async #find(workspaceId: string, { id, test_id }: TestReference): Promise<SavedTestRow> {
    await this.#tools.get(workspaceId, id);
    const row = await this.#tests.find(id, test_id);
    if (!row) throw notFound("test", test_id);
    return row;
  }
}

function nameTaken(name: string): PatchbayError {
  return new PatchbayError("CONFLICT", `The tool already has a test named '${name}'.`);
}

function summarize({ id, toolId, name, runId, createdAt }: SavedTestRow): SavedTestSummary {
  return { id, tool_id: toolId, name, run_id: runId, created_at: createdAt.toISOString() };
}
