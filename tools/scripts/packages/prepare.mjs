// npm runs this after every install. It acts only in an install from a git URL, which npm marks with this variable.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, runQuietly } from "../workspace.mjs";

if (process.env._PACOTE_NO_PREPARE_) {
  await import("../build.mjs");
  // npm installs only what the root manifest lists. Rather than repeat the server's list there, `dist` brings them.
  const { dependencies } = JSON.parse(readFileSync(join(root, "apps/server/package.json"), "utf8"));
  writeFileSync(join(root, "apps/server/dist/package.json"), JSON.stringify({ private: true, dependencies }));
  runQuietly(
    "npm install --prefix apps/server/dist --no-global --no-package-lock --ignore-scripts --prefer-offline --no-audit --no-fund",
  );
}
