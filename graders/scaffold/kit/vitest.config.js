import { defineConfig } from "vitest/config";

// For `npm test` and an editor's test runner. `npm run check` and the grading do not read this file.
export default defineConfig({
  test: {
    include: ["tests/**/*.{test,spec}.{ts,js}"],
    coverage: { include: ["src/**/*.ts"] },
  },
});
