// What a kind of criterion must say about itself. The rest of the engine knows no kind by name.
import type { z } from "zod";
import type { Mutant } from "../model/edits.js";
import type { Files } from "../model/files.js";
import type { Inspection } from "../model/inspection.js";
import type { Item } from "../model/item.js";
import type { LintReports, LintRequest } from "../model/lint.js";
import type { ManifestTest, Material } from "../model/material.js";
import type { CriterionResult, FileCoverage, Result } from "../model/result.js";
import type { Criterion } from "../model/rubric.js";
import type { RuleUse } from "../model/rule-options.js";
import type { Causes } from "./causes.js";
import type { OwnTestFile } from "./own-tests.js";

/** What must be run for one criterion. It is part of the stages' keys, so it holds no titles or hints. */
export interface Requirements {
  /** The suites of staff tests that belong to the criterion. */
  suites?: string[];
  /** Those tests run on a copy of the source that has these initial values. */
  initialValues?: Record<string, string>;
  /** The source files that those tests are about. Errors in other files are carried forward. */
  grades?: string[];
  /** Those tests may take this many times the reference's work. */
  workFactor?: number;
  rules?: RuleUse[];
  lint?: LintRequest;
  /** The student's own tests run on the faulty versions. */
  mutants?: boolean;
  /** The student's own tests run on the student's code, with coverage. */
  coverage?: boolean;
}

/** What stages 2 to 6 found in one submission. */
export interface Facts {
  mode: Result["mode"];
  template: Files;
  /** Undefined if the compiler could not get through the code. */
  inspection: Inspection | undefined;
  /** Whether the source holds nothing that the template does not. */
  isUntouched: boolean;
  /** A criterion has no report if ESLint could not get through the code. */
  lint: LintReports;
  staffTests: { criterion: string; item: Item }[];
  ownTests: OwnTestFile[];
  /** Each with the name of the test that caught it. A check has none. */
  mutants: { mutant: Mutant; caughtBy?: string }[];
  coverage: FileCoverage[];
}

/** An item before it has its id. */
export interface DraftItem extends Item {
  /** What the id is made from, where the name could be reworded. */
  identity?: string;
}

/** One thing that `verify` claims of a course. It holds if there are no problems. */
export interface Proof {
  claim: string;
  problems: string[];
  /** What the author should look at, though the claim may hold. */
  warnings?: string[];
}

export interface Kind<Options = object> {
  /** The value of `kind` in rubric.json. */
  name: string;
  /** The keys that it adds to those that every criterion has. */
  options: z.ZodObject & z.ZodType<Options>;
  /** Whether it is about what the code does, how it is written, the student's tests, or a person's mark. */
  judges: "behaviour" | "source" | "own-tests" | "by-hand";
  requires(criterion: Criterion & Options): Requirements;
  /** Pure. Whatever explains several items goes into `causes`. */
  items(criterion: Criterion & Options, facts: Facts, causes: Causes): DraftItem[];
  /** The options that students may see. Any that it leaves out stay out of the kit. */
  forKit(criterion: Criterion & Options, preTests: readonly ManifestTest[]): Options;
  /** What students may see of its hidden items, if it is more than their names. */
  shows?(criterion: Criterion & Options): CriterionResult["show"];
  /** Its failures are explained even while it waits for another criterion. */
  explainsWhileBlocked?: boolean;
  /** For a kind whose items in a grade are all alike. Their failures are then one finding, even across criteria. */
  summary?: {
    title: string;
    explanation(failed: number, total: number): string;
    /** Items of one group are listed together, under its heading. */
    groupOf(item: Item): string;
    heading(group: string, failed: number): string;
  };
  verify?: {
    /** Mistakes in the course with which nobody could be graded fairly. Gets all the criteria of this kind. */
    course?(criteria: readonly (Criterion & Options)[], material: Material): string[];
    /** Takes the place of the general proof that the reference earns these criteria's points. */
    reference?(criteria: readonly CriterionResult[], result: Result, material: Material): Proof;
    /** What the author should do if the bare template earns points here. */
    templateFix?: string;
  };
  words?: {
    /** Completes "These earn points once …", for a criterion that needs this kind. */
    need?: string;
    /** What a check says is left to the real grading. */
    gradedLater?: string;
    /** Replaces the criterion's title in a check, where that title would promise more than was checked. */
    checkTitle?: string;
    /** Replaces "passed" in "3 of 4 passed". */
    passed?: string;
  };
}
