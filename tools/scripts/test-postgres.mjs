// Runs the tests again on PostgreSQL, since the one embedded connection hides races. Arguments go to Vitest.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startPostgres } from "./start-postgres.mjs";
import { root } from "./workspace.mjs";

const postgres = process.env.PATCHBAY_TEST_DATABASE_URL ? undefined : await startPostgres();
try {
  const vitest = spawn(
    process.execPath,
    ["node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)],
    {
      cwd: root,
      stdio: "inherit",
      env: { ...process.env, ...(postgres && { PATCHBAY_TEST_DATABASE_URL: postgres.url }) },
    },
  );
  // Outlive an interrupt, to stop PostgreSQL.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => vitest.kill(signal));
  const [status] = await once(vitest, "exit");
  process.exitCode = status ?? 1;
} finally {
  postgres?.stop();
}
