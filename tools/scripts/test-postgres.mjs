// Runs the tests that use a database again, on PostgreSQL: the one embedded connection hides races.
// Paths given as arguments replace the default selection.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startPostgres } from "./start-postgres.mjs";
import { root } from "./workspace.mjs";

const usesDatabase = (project) => {
  const manifest = join(root, project, "package.json");
  return existsSync(manifest) && readFileSync(manifest, "utf8").includes('"@patchbay/persistence"');
};
const libraries = readdirSync(join(root, "libs")).map((name) => `libs/${name}/`);
const selection =
  process.argv.length > 2 ? process.argv.slice(2) : ["apps/server/", ...libraries.filter(usesDatabase)];

const postgres = process.env.PATCHBAY_TEST_DATABASE_URL ? undefined : await startPostgres();
try {
  const vitest = spawn(
    process.execPath,
    ["node_modules/vitest/vitest.mjs", "run", "--exclude", "libs/persistence/src/embedded/**", ...selection],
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
