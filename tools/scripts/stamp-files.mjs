import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const BUILD_INPUTS = ["apps", "libs", "docs", "tools", "nx.json", "package-lock.json", "tsconfig.base.json"];
const OUTPUT_FOLDERS = new Set(["dist", "generated", "out"]);
const IGNORED = /^\.|^node_modules$|^next-env\.d\.ts$|\.test\.ts$/;

/** Digests of the names, sizes and change times of what a build reads and of what it writes. Reads no file. */
export function stampFiles(root) {
  const sources = createHash("sha256");
  const outputs = createHash("sha256");

  function visit(path, hash) {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) {
      hash.update(`${path} ${stats?.size} ${stats?.mtimeMs}\n`);
      return;
    }
    for (const name of readdirSync(join(root, path)).sort()) {
      if (!IGNORED.test(name)) visit(join(path, name), OUTPUT_FOLDERS.has(name) ? outputs : hash);
    }
  }

  for (const path of BUILD_INPUTS) if (existsSync(join(root, path))) visit(path, sources);
  return { sources: sources.digest("hex"), outputs: outputs.digest("hex") };
}
