import { defineConfig } from "tsdown";

// The private libraries are devDependencies, so they are inlined; `dependencies` stay external.
export default defineConfig({
  entry: ["src/main.ts"],
  platform: "node",
  dts: false,
  deps: {
    // Every command loads these, and their hundreds of small files would be a quarter of its start.
    alwaysBundle: [/^(zod|ajv)(\/|$)/],
    // Fails the build if a library's own dependency is missing from `dependencies` here.
    onlyBundle: ["zod", "ajv", "fast-deep-equal", "fast-uri", "json-schema-traverse"],
  },
  // Libraries find their workers at `../dist/<file>`, which is also right from inside this flat folder.
  copy: ["../../libs/*/dist/*-worker.mjs", { from: "../console/dist", to: "dist", rename: "console" }],
});
