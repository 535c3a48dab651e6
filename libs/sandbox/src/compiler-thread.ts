import { Worker } from "node:worker_threads";
import { CodeSyntaxError, type CompiledCode } from "./compile-code.ts";
import type { CompilerAnswer } from "./protocol.ts";

interface Waiting {
  resolve(code: CompiledCode): void;
  reject(error: Error): void;
}

/** `compileCode` on a thread of its own, one script after another. */
export class CompilerThread {
  readonly #timeoutMs: number | undefined;
  readonly #waiting: Waiting[] = [];
  #worker: Worker | undefined;

  constructor({ timeoutMs }: { timeoutMs?: number } = {}) {
    this.#timeoutMs = timeoutMs;
  }

  /** Otherwise it starts with the first script, which then waits a fifth of a second. */
  start(): void {
    this.#worker ??= this.#createWorker();
  }

  /** Rejects with a `CodeSyntaxError` if the script is at fault. */
  compile(sourceTs: string): Promise<CompiledCode> {
    this.start();
    this.#worker?.ref();
    this.#worker?.postMessage(sourceTs);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  async close(): Promise<void> {
    await this.#worker?.terminate();
  }

  #createWorker(): Worker {
    const worker = new Worker(new URL("../dist/compiler-worker.mjs", import.meta.url), {
      env: {},
      execArgv: [],
      workerData: this.#timeoutMs,
      resourceLimits: { maxOldGenerationSizeMb: 256 },
    });
    let cause: Error | undefined;
    worker.on("message", (answer: CompilerAnswer) => {
      const waiting = this.#waiting.shift();
      if (this.#waiting.length === 0) worker.unref();
      if ("javascript" in answer) waiting?.resolve(answer);
      else waiting?.reject(new CodeSyntaxError(answer.problem, answer.line));
    });
    worker.on("error", (error) => (cause = error));
    worker.on("exit", () => {
      this.#worker = undefined;
      const error = new Error(`the compiler's thread stopped: ${cause?.message ?? "it was closed"}`, {
        cause,
      });
      for (const waiting of this.#waiting.splice(0)) waiting.reject(error);
    });
    worker.unref();
    return worker;
  }
}
