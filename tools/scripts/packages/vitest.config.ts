import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tools/scripts/packages/*.test-package.ts"],
    testTimeout: 900_000,
    hookTimeout: 900_000,
    maxWorkers: 2,
  },
});
