import { parseJson, type JsonObject, type JsonValue } from "@patchbay/json";
import type { CompiledCode } from "./compile-code.ts";
import type {
  Effect,
  FetchAnswer,
  LogLevel,
  SandboxRequest,
  SandboxResponse,
  Slice,
  SliceOutcome,
  SuspendedScript,
} from "./protocol.ts";
import { SandboxError } from "./sandbox-error.ts";
import type { Task, WorkerPool } from "./worker-pool.ts";

export interface SandboxJob {
  code: CompiledCode;
  input: JsonObject;
  /** For the whole run, the wait for requests included. */
  timeoutMs: number;
  /** Such as a workspace. No owner gets all of the workers. */
  owner?: string;
  /** Stops the script's clock and seeds its random numbers. */
  fixed?: { now: number; seed: string };
  /** Sends the script's requests. The message of a rejection becomes that of the script's error. */
  fetch(request: SandboxRequest): Promise<SandboxResponse>;
  /** Lines arrive whole or not at all, so that a secret in one can still be recognised. */
  log(level: LogLevel, text: string): void;
}

export interface SharedByJobs {
  pool: WorkerPool;
  /** Room left for the memory of suspended scripts. */
  freeBytes: number;
  /** A way to fail each job under way. */
  running: Set<(error: Error) => void>;
}

/** Takes one script through its slices, and performs its effects. */
export function runJob(job: SandboxJob, shared: SharedByJobs): Promise<JsonValue> {
  return new Promise((resolve, reject) => {
    const inputJson = JSON.stringify(job.input);
    const answers: FetchAnswer[] = [];
    let unanswered = 0;
    let task: Task | undefined;
    let suspended: SuspendedScript | undefined;
    let heldBytes = 0;

    const deadline = setTimeout(() => {
      fail(new SandboxError("timeout", `code timed out after ${Math.round(job.timeoutMs) / 1000} s`));
    }, job.timeoutMs);

    function finish(): void {
      clearTimeout(deadline);
      shared.running.delete(fail);
      hold(0);
      if (task) shared.pool.cancel(task);
      task = suspended = undefined;
    }

    function fail(error: Error): void {
      finish();
      reject(error);
    }

    function hold(bytes: number): void {
      shared.freeBytes += heldBytes - bytes;
      heldBytes = bytes;
    }

    function submit(slice: Slice): void {
      task = { slice, owner: job.owner, onEffect, onOutcome, onCrash: fail };
      shared.pool.submit(task);
    }

    function onEffect(effect: Effect): void {
      if (effect.type === "log") job.log(effect.level, effect.text);
      else void answer(effect.id, effect.request);
    }

    async function answer(id: number, request: SandboxRequest): Promise<void> {
      unanswered++;
      try {
        const { status, headers, body } = await job.fetch(request);
        answers.push({ id, response: { status, headers, body } });
      } catch (error) {
        answers.push({ id, error: error instanceof Error ? error.message : String(error) });
      }
      unanswered--;
      resumeIfAnswered();
    }

    function resumeIfAnswered(): void {
      if (!suspended || answers.length === 0) return;
      const script = suspended;
      suspended = undefined;
      submit({ type: "resume", script, answers: answers.splice(0) });
    }

    function onOutcome(outcome: SliceOutcome): void {
      task = undefined;
      if (outcome.type === "failed") return fail(new SandboxError(outcome.kind, outcome.message));
      if (outcome.type === "suspended") return suspend(outcome.script);
      finish();
      try {
        resolve(parseJson(outcome.json));
      } catch (error) {
        reject(new SandboxError("thrown", `the result cannot be used: ${(error as Error).message}`));
      }
    }

    function suspend(script: SuspendedScript): void {
      if (unanswered === 0 && answers.length === 0) {
        return fail(new SandboxError("thrown", "code awaits a promise that nothing will settle"));
      }
      hold(script.image.pages.byteLength);
      if (shared.freeBytes < 0) {
        return fail(
          new SandboxError("memory", "the server has no memory left for code that awaits a request"),
        );
      }
      suspended = script;
      resumeIfAnswered();
    }

    shared.running.add(fail);
    submit({ type: "start", javascript: job.code.javascript, inputJson, fixed: job.fixed });
  });
}
