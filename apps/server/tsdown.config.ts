import { defineConfig } from "tsdown";

/** The commands that need no server load these, and finding their many files would slow each start. */
const BUNDLED = [
  "ajv",
  "commander",
  "entities",
  "ipaddr.js",
  "js-tokens",
  "jsonc-parser",
  "lru-cache",
  "undici",
  "zod",
];

// The private libraries are devDependencies, so they are inlined; other `dependencies` stay external.
export default defineConfig({
  entry: ["src/main.ts", "src/server-thread.ts"],
  platform: "node",
  dts: false,
  deps: {
    alwaysBundle: (specifier) => BUNDLED.includes(specifier.split("/")[0] ?? ""),
    // Fails the build if a library's own dependency is missing from `dependencies` here.
    onlyBundle: [...BUNDLED, "fast-deep-equal", "fast-uri", "json-schema-traverse"],
  },
  // The `main` of jsonc-parser cannot be bundled.
  inputOptions: { resolve: { mainFields: ["module", "main"] } },
  outputOptions: { comments: { jsdoc: false } },
  // Libraries find their workers at `../dist/<file>`, which is also right from inside this flat folder.
  copy: ["../../libs/*/dist/*-worker.mjs", { from: "../console/dist", to: "dist", rename: "console" }],
});
