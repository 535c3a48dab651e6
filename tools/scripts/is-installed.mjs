import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Compares the lockfile with npm's record of what it installed, so that an `npm install` by hand counts too. */
export function isInstalled(root) {
  const record = join(root, "node_modules/.package-lock.json");
  if (!existsSync(record)) return false;
  const installed = readPackages(record);
  return Object.entries(readPackages(join(root, "package-lock.json"))).every(([path, wanted]) => {
    if (!path.includes("node_modules/")) return true;
    // Optional packages are mostly binaries for other platforms.
    return path in installed ? installed[path].version === wanted.version : wanted.optional === true;
  });
}

function readPackages(file) {
  return JSON.parse(readFileSync(file, "utf8")).packages;
}
