import { z } from "zod";

/** Joins the names of nested `describe` blocks, in a rubric and in reports. */
export const SUITE_SEPARATOR = " > ";

export const idSchema = z
  .string()
  .max(80)
  .regex(/^[a-z0-9][a-z0-9_-]*$/i, "Use only letters, digits, hyphens and underscores");
export const textSchema = z.string().min(1);
const points = z
  .number()
  .min(0)
  .max(100_000)
  .refine((value) => Number(value.toFixed(2)) === value, "Use at most two decimals");
export const relativePath = textSchema.regex(
  /^(?!\/|[a-zA-Z]:|(.*\/)?\.\.(\/|$))[^\\]+$/,
  'Use a relative path with forward slashes and no "..", such as "src/Queue.ts"',
);

/** The keys that every criterion has. Each kind in `criteria/kinds/` adds its own. */
export const baseCriterionSchema = z.strictObject({
  id: idSchema.describe("Names the criterion in results, in grades.csv and on the command line."),
  title: textSchema.describe("What students read."),
  points,
  needs: z
    .array(textSchema)
    .default([])
    .describe("Criterion ids or kinds. This criterion earns nothing until an item of each has passed."),
  hint: textSchema.optional().describe("Shown to a student who loses points here."),
  allOrNothing: z.boolean().default(false).describe("No points unless every item passes."),
  bonus: z.boolean().optional().describe("Its points are on top of the assignment's, and of maxScore."),
});

const limitsSchema = z.strictObject({
  steps: z
    .int()
    .min(1000)
    .default(5_000_000)
    .describe("Loop turns and function calls in one test. Raised where the reference needs many."),
  testSeconds: z
    .number()
    .min(0.1)
    .max(3600)
    .default(5)
    .describe("Time for one test. Raised where the reference needs long."),
  memoryMegabytes: z
    .int()
    .min(128)
    .max(16_384)
    .default(384)
    .describe("Memory of the process that runs tests."),
  outputCharacters: z.int().min(0).max(1_000_000).default(4000).describe("Log text kept for one test."),
  runawaySeconds: z
    .number()
    .min(1)
    .max(36_000)
    .default(180)
    .describe(
      "Time that one submission may spend in code that has to be killed, before it is held for review.",
    ),
});

const projectSchema = z.strictObject({
  runner: z
    .enum(["fast", "project"])
    .describe('"project" runs the project\'s own framework. "fast" suits plain modules, and shows examples.'),
  framework: z
    .enum(["vitest", "jest", "mocha", "node:test", "tsc"])
    .describe('With "tsc", each test file is one test, which passes if the compiler accepts the file.'),
  tests: z
    .array(textSchema)
    .min(1)
    .describe("Globs for the test files, in the template and in the hidden folder alike."),
  build: z
    .array(textSchema)
    .default([])
    .describe("Commands that run before the tests, as they would in an npm script."),
  args: z.array(z.string()).default([]).describe("The framework's options, without the files to run."),
  nodeArgs: z.array(z.string()).default([]).describe("Options for the Node that runs the framework."),
  env: z.record(z.string(), z.string()).default({}).describe("Environment variables for the tests."),
});

/** An assignment without its criteria, which `criteria/rubric-schema.ts` adds. */
export const baseAssignmentSchema = z.strictObject({
  id: idSchema.describe(
    "Names the assignment's folders in reference/, student-template/ and graders/course/.",
  ),
  title: textSchema,
  points: points.describe("The total. The criteria that are no bonus must add up to it."),
  given: z
    .array(relativePath)
    .default([])
    .describe("Source files that students get whole. The instructor's copies are used for grading."),
  hiddenFiles: z
    .array(relativePath)
    .default([])
    .describe("Files that must be in the hidden folder. Grading is refused if one has gone missing."),
  template: z
    .strictObject({
      keep: z.array(textSchema).default([]).describe("Members or files that the template keeps whole."),
      empty: z.array(textSchema).default([]).describe("Classes that the template leaves with no members."),
    })
    .prefault({}),
  allow: z
    .strictObject({
      imports: z
        .array(textSchema)
        .default([])
        .describe('npm packages and "node:" modules that students may import.'),
      globals: z.array(textSchema).default([]).describe("Further global names that students may use."),
    })
    .prefault({}),
  limits: limitsSchema.prefault({}),
  project: projectSchema
    .optional()
    .describe("How an imported project is tested. Such an assignment keeps the project's own layout."),
});

export type Project = z.infer<typeof projectSchema>;
export type Limits = z.infer<typeof limitsSchema>;

export interface Criterion extends z.infer<typeof baseCriterionSchema> {
  kind: string;
}

export interface Assignment extends z.infer<typeof baseAssignmentSchema> {
  criteria: Criterion[];
}

export interface Rubric {
  assignments: Assignment[];
}

/** A test's full name, such as "Queue > take > gives the oldest". */
export function nameOf({ path }: { path: readonly string[] }): string {
  return path.join(SUITE_SEPARATOR);
}

/** Whether a test lies in the suite. For tests that are in no `describe`, their file's path stands as the suite. */
export function isInSuite({ path, file }: { path: readonly string[]; file: string }, suite: string): boolean {
  if (path.length === 1 && file === suite) return true;
  return (nameOf({ path }) + SUITE_SEPARATOR).startsWith(suite + SUITE_SEPARATOR);
}

/** The criteria whose suites hold the test. A file's path takes only the tests that no suite holds by name. */
export function ownersOf(
  test: { path: readonly string[]; file: string },
  suitesById: ReadonlyMap<string, readonly string[]>,
): string[] {
  const holding = (file: string): string[] =>
    [...suitesById].flatMap(([id, suites]) =>
      suites.some((suite) => isInSuite({ path: test.path, file }, suite)) ? id : [],
    );
  const byName = holding("");
  return byName.length > 0 ? byName : holding(test.file);
}
