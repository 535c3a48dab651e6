import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tools/browser/**/*.test.ts"],
    testTimeout: 180_000,
    hookTimeout: 120_000,
    fileParallelism: false,
    expect: { poll: { timeout: 15_000 } },
  },
});
