import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig, Rolldown } from "tsdown";

const guest = await Rolldown.build({
  input: "src/guest/guest.ts",
  cwd: import.meta.dirname,
  write: false,
  output: { format: "iife", name: "guest" },
});
const wasmPath = createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm");

// One self-contained file, so that it runs from any folder that it is copied to.
const sandboxWorker = defineConfig({
  entry: "src/worker/sandbox-worker.ts",
  dts: false,
  deps: { alwaysBundle: [/./], onlyBundle: false },
  outputOptions: { codeSplitting: false },
  define: {
    GUEST_SOURCE: JSON.stringify(`(() => { ${guest.output[0].code}; return guest; })()`),
    QUICKJS_WASM_BASE64: JSON.stringify(readFileSync(wasmPath, "base64")),
  },
});

export default [sandboxWorker, defineConfig({ entry: "src/worker/compiler-worker.ts", dts: false })];
