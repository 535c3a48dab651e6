import { defineConfig } from "tsdown";

// The private libraries are devDependencies, so they are inlined; `dependencies` stay external.
export default defineConfig({
  entry: ["src/main.ts"],
  platform: "node",
  dts: false,
  // Fails the build if a library's own dependency is missing from `dependencies` here.
  deps: { onlyBundle: [] },
  // Libraries find their workers at `../dist/<file>`, which is also right from inside this flat folder.
  copy: ["../../libs/*/dist/*-worker.mjs", { from: "../console/dist", to: "dist", rename: "console" }],
});
