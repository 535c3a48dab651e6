// Writes the two tarballs to dist/packages. Publishes nothing.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { build } from "tsdown";
import { root, runQuietly } from "../workspace.mjs";

const output = "dist/packages";
const staging = "dist/staging";

/** Packs a copy, whose manifest has nothing that only the workspace can use. */
function pack(project, exports, fields = {}) {
  const folder = join(root, staging, project);
  const manifest = JSON.parse(readFileSync(join(root, project, "package.json"), "utf8"));
  for (const field of ["devDependencies", "scripts", "nx"]) delete manifest[field];
  const published = { ...manifest, ...fields, exports: { ...exports, "./package.json": "./package.json" } };
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(published, null, 2)}\n`);
  cpSync(join(root, "LICENSE"), join(folder, "LICENSE"));
  cpSync(join(root, project, "README.md"), join(folder, "README.md"));
  const changelog = join(root, project, "CHANGELOG.md");
  if (existsSync(changelog)) cpSync(changelog, join(folder, "dist/CHANGELOG.md"));
  runQuietly(`npm pack ./${staging}/${project} --pack-destination ${output}`);
  console.log(`${output}/${manifest.name.slice(1).replace("/", "-")}-${manifest.version}.tgz`);
}

const entry = (name) => ({
  import: { types: `./dist/${name}.d.mts`, default: `./dist/${name}.mjs` },
  require: { types: `./dist/${name}.d.cts`, default: `./dist/${name}.cjs` },
});

for (const folder of [output, staging]) rmSync(join(root, folder), { recursive: true, force: true });
mkdirSync(join(root, output), { recursive: true });

await build({
  cwd: join(root, "libs/sdk"),
  outDir: join(root, staging, "libs/sdk/dist"),
  format: ["esm", "cjs"],
  dts: true,
  logLevel: "warn",
});
pack(
  "libs/sdk",
  { ".": entry("index"), "./ai": entry("ai"), "./browser": entry("browser"), "./react": entry("react") },
  // For resolvers that do not read `exports`.
  {
    main: "./dist/index.cjs",
    types: "./dist/index.d.cts",
    typesVersions: {
      "*": Object.fromEntries(["ai", "browser", "react"].map((name) => [name, [`./dist/${name}.d.cts`]])),
    },
  },
);

cpSync(join(root, "apps/server/dist"), join(root, staging, "apps/server/dist"), { recursive: true });
pack("apps/server", {});

rmSync(join(root, staging), { recursive: true });
