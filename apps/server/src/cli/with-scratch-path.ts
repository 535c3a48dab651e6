import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { constants } from "node:os";

/** A server may still be writing there. */
const REMOVAL = { recursive: true, force: true, maxRetries: 10 };
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Its input ends when this process does, even by `kill -9`. */
const WATCHER = `process.stdin.resume().on("close", () => fs.rmSync(process.argv[1], ${JSON.stringify(REMOVAL)}))`;

/** Removes the file or folder at `path` after `work`, however that or this process ends. */
export async function withScratchPath<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const remove = (): void => rmSync(path, REMOVAL);
  const exit = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal]);
  // Detached, so that a signal to the whole process group spares it.
  const watcher = spawn(process.execPath, ["--input-type=commonjs", "--eval", WATCHER, "--", path], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    windowsHide: true,
  });
  await once(watcher, "spawn");
  // In a container, the watcher would not outlive this process.
  process.on("exit", remove);
  for (const signal of SIGNALS) process.on(signal, exit);
  try {
    return await work();
  } finally {
    watcher.unref();
    remove();
    watcher.kill();
    process.off("exit", remove);
    for (const signal of SIGNALS) process.off(signal, exit);
  }
}
