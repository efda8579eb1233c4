import type { Mutant } from "./edits.js";
import type { Files, RawFiles } from "./files.js";
import type { LintMaterial } from "./lint.js";
import type { Assignment } from "./rubric.js";

/** What students may hold of an assignment: all that `check` needs. */
export interface PublicMaterial {
  assignment: Assignment;
  /** The template's source and own tests, given files included. */
  template: Files;
  /** With their helpers, under `tests/pre/` or where an imported project has them. */
  preTests: Files;
  /** The template's `tsconfig.json` and its top-level `.d.ts` files. */
  typeSettings: Files;
  /** The course's own structure rules, by their path in the course. */
  customRules: Files;
  /** Absent unless a criterion lints. */
  lint?: LintMaterial;
  /** The template's code and JSON outside `src/` and `tests/`, such as a page's script. */
  otherFiles?: Files;
  /** All else in an imported project's template: package.json, configuration, set-up files, snapshots and data. */
  projectFiles?: RawFiles;
  /** The folder from which allowed npm packages are resolved. */
  packagesFrom: string;
}

export interface Material extends PublicMaterial {
  /** The reference's source and own tests. */
  reference: Files;
  /** Where they are laid beside a submission: under `tests/hidden/`, or where an imported project has them. */
  hiddenTests: Files;
  mutants: Mutant[];
  /** The versions of the allowed packages and their types, since another version can change a verdict. */
  packageVersions?: Record<string, string | undefined>;
  /** Where work that depends only on the course may be kept between runs. */
  cacheFolder: string;
}

/** What a test needed on the reference. Longer limits for the students follow from it. */
export interface TestCost {
  steps: number;
  milliseconds: number;
}

export interface ManifestTest extends TestCost {
  file: string;
  /** The `describe` names, then the test's own. */
  path: string[];
  hidden: boolean;
  criterion: string;
  hint?: string;
  /** What the reference did for a test of efficiency. */
  work?: number;
  /** An imported test may pass with no work done, such as one that expects any error. */
  passesOnStubs?: boolean;
}

/** The tests that count, from a run on the reference. */
export interface Manifest {
  tests: ManifestTest[];
}
