import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { MAIN } from "../../../browser/start-console.ts";
import type { OnEnd } from "../harness/benchmark.ts";

export interface CommandLine {
  write(file: string, content: object): void;
  /** Gives what it printed. Throws if it fails. */
  patchbay(...args: string[]): Promise<string>;
}

/** The built command, in a new folder. */
export function startCommandLine(environment: Record<string, string>, onEnd: OnEnd): CommandLine {
  const cwd = mkdtempSync(join(tmpdir(), "patchbay-bench-"));
  onEnd(() => rmSync(cwd, { recursive: true }));
  const options = { cwd, env: { PATCHBAY_EGRESS_ALLOW: "127.0.0.1", ...environment }, maxBuffer: 2 ** 28 };
  return {
    write(file, content) {
      mkdirSync(dirname(join(cwd, file)), { recursive: true });
      writeFileSync(join(cwd, file), JSON.stringify(content));
    },
    patchbay: async (...args) =>
      (await promisify(execFile)(process.execPath, [MAIN, ...args], options)).stdout,
  };
}
