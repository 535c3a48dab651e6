import { defineConfig } from "tsdown";

// One self-contained file, so that it runs from any folder that it is copied to.
export default defineConfig({
  entry: "src/openapi/openapi-worker.ts",
  dts: false,
  deps: { alwaysBundle: [/./], onlyBundle: false },
  outputOptions: { codeSplitting: false },
});
