import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

const NO_TELEMETRY = {
  ASTRO_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  DO_NOT_TRACK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  NX_NO_CLOUD: "true",
};

/** Runs a command line at the root. Silent if it succeeds; otherwise shows all of its output and exits. */
export function runQuietly(command) {
  // The shell is what finds `npm.cmd` on Windows.
  const { status, stdout, stderr, error } = spawnSync(command, {
    cwd: root,
    shell: true,
    env: { ...process.env, ...NO_TELEMETRY },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status === 0) return;
  console.error(`${stdout ?? ""}${stderr ?? ""}\n${error?.message ?? `Failed: ${command}`}`);
  process.exit(status ?? 1);
}
