// Installs and builds whatever is out of date. It runs before the install, so it imports only from Node.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isInstalled } from "./is-installed.mjs";
import { stampFiles } from "./stamp-files.mjs";
import { root, runQuietly } from "./workspace.mjs";

if (!isInstalled(root)) {
  console.error("Installing dependencies…");
  runQuietly("npm ci --include=dev --no-audit --no-fund");
}

// Nx takes seconds to find that it has nothing to do, and a restart should not.
const stampFile = join(root, "node_modules/.cache/patchbay/build-stamp");
const before = stampFiles(root);
if (!existsSync(stampFile) || readFileSync(stampFile, "utf8") !== before.sources + before.outputs) {
  console.error("Building…");
  rmSync(stampFile, { force: true });
  runQuietly("npm exec --no -- nx run-many --targets=build --output-style=static");
  mkdirSync(dirname(stampFile), { recursive: true });
  // The sources as they were before, so that an edit made during the build is built next time.
  writeFileSync(stampFile, before.sources + stampFiles(root).outputs);
}
