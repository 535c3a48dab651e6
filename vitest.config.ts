import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,docs,libs,tools}/**/*.test.ts"],
    exclude: ["**/node_modules/**", "tools/browser/**"],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    // Nx forces colours on, which would reach the processes whose output a test reads.
    env: { FORCE_COLOR: "0" },
  },
});
