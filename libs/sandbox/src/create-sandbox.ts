import type { JsonValue } from "@patchbay/json";
import { MAX_SUSPENDED_BYTES } from "./limits.ts";
import { runJob, type SandboxJob } from "./run-job.ts";
import { WorkerPool } from "./worker-pool.ts";

export interface Sandbox {
  /** What the handler returned, `undefined` as `null`. Rejects with a `SandboxError` if the script fails. */
  run(job: SandboxJob): Promise<JsonValue>;
  /** Stops the workers; runs under way fail. */
  close(): Promise<void>;
}

/** Workers start with the first run. */
export function createSandbox(): Sandbox {
  const shared = {
    pool: new WorkerPool(),
    freeBytes: MAX_SUSPENDED_BYTES,
    running: new Set<(error: Error) => void>(),
  };
  let closed = false;
  const closedError = (): Error => new Error("the sandbox is closed");
  return {
    run: (job) => (closed ? Promise.reject(closedError()) : runJob(job, shared)),
    close() {
      closed = true;
      const stopping = shared.pool.close();
      for (const fail of shared.running) fail(closedError());
      return stopping;
    },
  };
}
