import path from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { OPTIMISE_LATE } from "./graders/engine/system/v8-flags.js";

/** Tests that sit beside their module, but start processes or take many seconds. */
const SLOW = "graders/engine/**/*.slow.test.ts";

/** These install the package or follow a hosted service's recipe, or run plain Vitest on a whole assignment. */
const FULL_SUITE_ONLY = process.env.FULL_SUITE ? [] : ["graders/tests/{installed,gradescope,parity}.test.ts"];

const LONGEST_FIRST = [
  ...["verify", "kit", "installed", "batch", "supervision", "containment-source", "docs", "compatibility"],
  ...["gradescope", "containment-own-tests", "guards", "parity", "grade", "release"],
].map((name) => `${name}.test.ts`);

/** Keeps both workers busy to the end. A fresh clone has no earlier times for Vitest to sort by. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId, project }: TestSpecification): number => {
      const place = project.name === "unit" ? -1 : LONGEST_FIRST.indexOf(path.basename(moduleId));
      return place < 0 ? LONGEST_FIRST.length : place;
    };
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    setupFiles: ["graders/tests/support/setup.ts"],
    // Tests run on machines that may be busy. No test measures time.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    maxWorkers: 2,
    execArgv: [OPTIMISE_LATE],
    sequence: { sequencer: LongestFirst },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["graders/engine/**/*.test.{ts,tsx}"],
          exclude: [SLOW],
          // Files share their modules, so that each worker loads the compiler once. This rules out `vi.mock`.
          isolate: false,
          unstubEnvs: true,
        },
      },
      {
        extends: true,
        test: {
          name: "end-to-end",
          include: ["graders/tests/**/*.test.ts", SLOW],
          exclude: ["graders/tests/fixtures/**", ...FULL_SUITE_ONLY],
        },
      },
    ],
  },
});
