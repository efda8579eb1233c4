import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["graders/engine/**/*.test.{ts,tsx}", "graders/tests/**/*.test.ts"],
    exclude: ["graders/tests/fixtures/**"],
    // End-to-end tests start real graders, on machines that may be busy. No test measures time.
    testTimeout: 400_000,
    hookTimeout: 400_000,
    maxWorkers: 2,
  },
});
