// Installs the peers, bundles the contenders as the server is bundled, and runs them.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "tsdown";
import { isInstalled } from "./is-installed.mjs";
import { root, runQuietly } from "./workspace.mjs";

const bench = join(root, "tools/bench");

if (!isInstalled(bench)) {
  console.error("Installing the peers…");
  runQuietly("npm ci --prefix tools/bench --ignore-scripts --no-audit --no-fund");
}

/** Leaves each package where its importer finds it, so that a peer's copy never stands in for ours. */
const keepPackagesExternal = {
  name: "keep-packages-external",
  async resolveId(specifier, importer, { kind }) {
    if (!importer || /^(\.|node:|@patchbay\/)/.test(specifier)) return null;
    if (importer.startsWith(bench)) return { id: specifier, external: true };
    const { id } = await this.resolve(specifier, importer);
    return { id: kind === "require-call" ? id : pathToFileURL(id).href, external: true };
  },
};

await build({
  config: false,
  cwd: root,
  entry: ["tools/bench/src/**/*.process.ts"],
  outDir: "tools/bench/dist",
  platform: "node",
  dts: false,
  logLevel: "warn",
  plugins: [keepPackagesExternal],
});

// What drives them runs from source, where the test helpers find their files.
const main = ["--import", "tsx", join(bench, "src/main.ts")];
const { status } = spawnSync(process.execPath, [...main, ...process.argv.slice(2)], {
  stdio: "inherit",
});
process.exitCode = status ?? 1;
