import { fork } from "node:child_process";
import type { OnEnd } from "./benchmark.ts";

/**
 * Starts `src/<name>.process.ts`, and gives a function that asks it for its next answer. With a process
 * each, no contender pays for another's garbage or spoils its optimized code.
 */
export function startProcess<Answer>(name: string, args: string[], onEnd: OnEnd): () => Promise<Answer> {
  const child = fork(new URL(`../../dist/${name}.process.mjs`, import.meta.url), args, { execArgv: [] });
  onEnd(() => child.kill());
  const ended = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
  return () =>
    new Promise((resolve, reject) => {
      child.once("message", (answer) => resolve(answer as Answer)).send("next");
      void ended.then(() => reject(new Error(`The process ${name} ended without an answer.`)));
    });
}
