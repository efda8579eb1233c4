import { existsSync } from "node:fs";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { normalizePath, type Plugin } from "vite";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { OPTIMISE_LATE } from "./graders/engine/system/v8-flags.js";

const ENGINE = path.join(import.meta.dirname, "graders/engine");

/** Tests that sit beside their module, but start processes or take many seconds. */
const SLOW = "graders/engine/**/*.slow.test.ts";

const LONGEST_FIRST = [
  ...["import", "kit", "samples", "installed", "batch", "runner-contract", "supervision", "compatibility"],
  ...["containment-source", "containment-own-tests", "project-runner", "gradescope", "review", "parity"],
  ...["pages", "docs", "findings", "release"],
].map((name) => `${name}.test.ts`);

const LONGEST_UNIT_TESTS = ["submission-held.test.ts", "submission.test.ts"];

/** Keeps every worker busy to the end. A fresh clone has no earlier times for Vitest to sort by. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId, project }: TestSpecification): number => {
      // A worker is replaced whenever it goes from one project to the other.
      const name = path.basename(moduleId);
      if (project.name === "unit") return LONGEST_FIRST.length + (LONGEST_UNIT_TESTS.includes(name) ? 1 : 2);
      const place = LONGEST_FIRST.indexOf(name);
      return place < 0 ? LONGEST_FIRST.length : place;
    };
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

/** `npm test` has just built the engine, so its tests import it from dist/, and Vitest need not compile it again. */
const builtEngine: Plugin = {
  name: "built-engine",
  enforce: "pre",
  apply: () => process.env.npm_lifecycle_event === "test",
  resolveId(specifier, importer) {
    if (!importer || !specifier.startsWith(".")) return undefined;
    const file = path.relative(ENGINE, path.resolve(path.dirname(importer), specifier));
    const built = path.join(import.meta.dirname, "dist", file);
    return !file.startsWith("..") && existsSync(built) ? normalizePath(built) : undefined;
  },
};

// A thread takes no V8 flags of its own, and has those of its process.
setFlagsFromString(OPTIMISE_LATE.testSuite);

export default defineConfig({
  plugins: [builtEngine],
  test: {
    globalSetup: ["graders/tests/support/global-setup.ts"],
    setupFiles: ["graders/tests/support/setup.ts"],
    // Tests run on machines that may be busy. No test measures time.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    // Tests often wait for a time limit or a disk, so a third worker keeps two cores busy.
    maxWorkers: 3,
    // Files share their modules, so that each worker loads the engine once. This rules out `vi.mock`.
    isolate: false,
    unstubEnvs: true,
    restoreMocks: true,
    // Node itself loads the built engine.
    server: { deps: { external: [/\/dist\//] } },
    sequence: { sequencer: LongestFirst },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          // Threads get their compiled modules from memory, and processes through temporary files.
          pool: "threads",
          include: ["graders/engine/**/*.test.{ts,tsx}"],
          exclude: [SLOW],
        },
      },
      {
        extends: true,
        test: {
          name: "end-to-end",
          execArgv: [OPTIMISE_LATE.testSuite],
          include: ["graders/tests/**/*.test.ts", SLOW],
          exclude: ["graders/tests/fixtures/**"],
        },
      },
    ],
  },
});
