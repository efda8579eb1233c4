import { z } from "zod";
import { ruleSchema } from "./rule-options.js";

export const CRITERION_KINDS = ["tests", "structure", "types", "mutants", "coverage", "manual"] as const;
export type CriterionKind = (typeof CRITERION_KINDS)[number];

/** Joins the names of nested `describe` blocks, in a rubric and in reports. */
export const SUITE_SEPARATOR = " > ";

export const idSchema = z
  .string()
  .max(80)
  .regex(/^[a-z0-9][a-z0-9_-]*$/i, "Use only letters, digits, hyphens and underscores");
const text = z.string().min(1);
const points = z
  .number()
  .min(0)
  .max(100_000)
  .refine((value) => Number(value.toFixed(2)) === value, "Use at most two decimals");
const relativePath = text.regex(
  /^(?!\/|[a-zA-Z]:|(.*\/)?\.\.(\/|$))[^\\]+$/,
  'Use a relative path with forward slashes and no "..", such as "src/Queue.ts"',
);

const common = {
  id: idSchema.describe("Names the criterion in results, in grades.csv and on the command line."),
  title: text.describe("What students read."),
  points,
  needs: z
    .array(text)
    .default([])
    .describe("Criterion ids or kinds. This criterion earns nothing until an item of each has passed."),
  hint: text.optional().describe("Shown to a student who loses points here."),
  allOrNothing: z.boolean().default(false).describe("No points unless every item passes."),
};

export const criterionSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    ...common,
    kind: z.literal("tests"),
    suites: z.array(text).min(1).describe('The describe paths of its tests, such as "Queue > take".'),
    initialValues: z
      .record(text, text)
      .optional()
      .describe('Runs the tests on a copy with other initial values, such as { "Queue.CAPACITY": "3" }.'),
  }),
  z.strictObject({ ...common, kind: z.literal("structure"), rules: z.array(ruleSchema).min(1) }),
  z.strictObject({ ...common, kind: z.literal("types") }),
  z.strictObject({
    ...common,
    kind: z.literal("mutants"),
    in: z
      .array(text)
      .min(1)
      .optional()
      .describe("Counts only the faulty versions of these classes, functions or members. All by default."),
  }),
  z.strictObject({
    ...common,
    kind: z.literal("coverage"),
    target: z.number().gt(0).max(100).default(80).describe("The percentage of lines that earns every point."),
  }),
  z.strictObject({ ...common, kind: z.literal("manual") }),
]);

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

export const assignmentSchema = z.strictObject({
  id: idSchema.describe(
    "Names the assignment's folders in reference/, student-template/ and graders/course/.",
  ),
  title: text,
  points: points.describe("The total. The criteria must add up to it."),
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
      keep: z.array(text).default([]).describe("Members or files that the template keeps whole."),
      empty: z.array(text).default([]).describe("Classes that the template leaves with no members."),
    })
    .prefault({}),
  allow: z
    .strictObject({
      imports: z
        .array(text)
        .default([])
        .describe('npm packages and "node:" modules that students may import.'),
      globals: z.array(text).default([]).describe("Further global names that students may use."),
    })
    .prefault({}),
  limits: limitsSchema.prefault({}),
  criteria: z.array(criterionSchema).min(1),
});

export const rubricSchema = z.strictObject({
  $schema: z.string().optional(),
  schemaVersion: z.literal(1),
  assignments: z.array(assignmentSchema).min(1),
});

export type Rubric = z.infer<typeof rubricSchema>;
export type Assignment = z.infer<typeof assignmentSchema>;
export type Limits = z.infer<typeof limitsSchema>;
export type Criterion = z.infer<typeof criterionSchema>;
export type CriterionOf<Kind extends CriterionKind> = Extract<Criterion, { kind: Kind }>;

export function criteriaOfKind<Kind extends CriterionKind>(
  assignment: Assignment,
  kind: Kind,
): CriterionOf<Kind>[] {
  return assignment.criteria.filter((criterion): criterion is CriterionOf<Kind> => criterion.kind === kind);
}

export function gradesOwnTests(assignment: Assignment): boolean {
  return assignment.criteria.some(({ kind }) => kind === "mutants" || kind === "coverage");
}

/** Whether a test, given as its `describe` names and then its own, lies in the suite. */
export function isInSuite(testPath: readonly string[], suite: string): boolean {
  return (testPath.join(SUITE_SEPARATOR) + SUITE_SEPARATOR).startsWith(suite + SUITE_SEPARATOR);
}
