import { defineConfig } from "tsdown";

// The workspace reads the types from the source. `npm run pack` adds the slow parts: declarations and CommonJS.
export default defineConfig({
  entry: ["src/index.ts", "src/ai.ts", "src/browser.ts", "src/react.ts"],
  platform: "neutral",
  target: "es2022",
  fixedExtension: true,
  dts: false,
  deps: { onlyBundle: [] },
});
