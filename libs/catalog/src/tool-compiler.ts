import { setImmediate } from "node:timers/promises";
import { scriptReadsOf, walkOperations, type ToolDefinition } from "@patchbay/definitions";
import { compileTool, type Plan } from "@patchbay/engine";
import { CodeSyntaxError, CompilerThread, type CompiledCode } from "@patchbay/sandbox";
import { LRUCache } from "lru-cache";

/** A published script has compiled before, so a busy machine must not make it fail. */
const PUBLISHED_TIMEOUT_MS = 30_000;
const MAX_CACHED_CHARACTERS = 8 * 1024 * 1024;

/** Makes plans, with scripts parsed away from the thread that serves calls: a parse can take a second. */
export class ToolCompiler {
  // One for each, so that no caller waits behind a draft.
  readonly #forDrafts = new CompilerThread();
  readonly #forVersions = new CompilerThread({ timeoutMs: PUBLISHED_TIMEOUT_MS });
  /** By source, so that what was just published runs without another parse. */
  readonly #compiled = new LRUCache<string, CompiledCode>({
    maxSize: MAX_CACHED_CHARACTERS,
    sizeCalculation: ({ javascript }, source) => source.length + javascript.length,
  });

  /** Spares the first caller the thread's start. */
  warmUp(): void {
    this.#forVersions.start();
  }

  compileDraft(tool: ToolDefinition): Promise<Plan> {
    return this.#compile(tool, this.#forDrafts);
  }

  compileVersion(tool: ToolDefinition): Promise<Plan> {
    return this.#compile(tool, this.#forVersions);
  }

  async close(): Promise<void> {
    await Promise.all([this.#forDrafts.close(), this.#forVersions.close()]);
  }

  async #compile(tool: ToolDefinition, thread: CompilerThread): Promise<Plan> {
    const scripts = new Map<string, CompiledCode | CodeSyntaxError>();
    // One at a time, so that other tools' scripts get their turns in between.
    for (const { operation } of walkOperations(tool.operations)) {
      if (operation.kind !== "code") continue;
      const source = operation.config.source_ts;
      const compiling = scripts.get(source) ?? this.#compileScript(source, thread);
      // Meanwhile, and with a pause after each, rather than for all scripts at once in `compileTool`.
      scriptReadsOf(operation);
      const [script] = await Promise.all([compiling, setImmediate()]);
      scripts.set(source, script);
    }
    return compileTool(tool, (source) => {
      const script = scripts.get(source);
      if (script instanceof CodeSyntaxError) throw script;
      return script as CompiledCode;
    });
  }

  async #compileScript(source: string, thread: CompilerThread): Promise<CompiledCode | CodeSyntaxError> {
    try {
      const code = this.#compiled.get(source) ?? (await thread.compile(source));
      this.#compiled.set(source, code);
      return code;
    } catch (error) {
      if (error instanceof CodeSyntaxError) return error;
      throw error;
    }
  }
}
