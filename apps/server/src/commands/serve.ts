import { getHeapStatistics } from "node:v8";
import { Worker } from "node:worker_threads";

/** Allowed 2 GB or more, V8 lets garbage grow to four times what is in use. `--max-old-space-size` overrides this. */
const HEAP_MB = 1536;
/** A terminal's Ctrl-C arrives twice under `npm start`: directly, and passed on by npm. */
const ECHO_MS = 1000;

/** Runs the server in a thread, whose heap a program may size. A second signal ends it without waiting. */
export function serve(): void {
  const server = new Worker(new URL("server-thread.mjs", import.meta.url), {
    resourceLimits: {
      maxOldGenerationSizeMb: Math.min(HEAP_MB, getHeapStatistics().heap_size_limit / 2 ** 20),
    },
  });
  let firstAt: number | undefined;
  const onSignal = (): void => {
    firstAt ??= Date.now();
    if (Date.now() - firstAt > ECHO_MS) process.exit(1);
    server.postMessage("stop");
  };
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  server.on("exit", (code) => process.exit(code));
}
