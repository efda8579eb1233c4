import { z } from "zod";

const NAME = String.raw`[\p{ID_Start}$_][\p{ID_Continue}$]*`;
const SYMBOL = String.raw`${NAME}(\.${NAME})?`;

function matching(pattern: string, advice: string): z.ZodString {
  const whole = new RegExp(`^(${pattern})$`, "u");
  // This is a refinement and not a pattern, since editors would read a pattern in the JSON Schema without Unicode classes.
  return z.string().refine((value) => whole.test(value), advice);
}

const text = z.string().min(1);
const className = matching(NAME, 'Name a class, such as "Queue"');
const member = matching(String.raw`${NAME}\.${NAME}`, 'Name a class and its member, such as "Queue.take"');
const callable = matching(SYMBOL, 'Name a function or a method, such as "area" or "Queue.take"');
const scope = matching(
  String.raw`${SYMBOL}|src/[^\\]+|[^\\]+\.[cm]?[jt]sx?`,
  'Name a class, a function, a method or a file, such as "Queue.take" or "src/Queue.ts"',
);
const start = callable.describe('The function or method to start from, such as "Queue.take".');
const optionalScope = scope
  .optional()
  .describe("A file, class, function or method, with the helpers it reaches. All the source by default.");
const users = z.array(callable).min(1).optional();
const literals = z.array(z.union([z.number(), z.string()])).min(1);

export const FORBIDDABLE_CONSTRUCTS = [
  "any",
  "type-assertion",
  "non-null-assertion",
  "var",
  "let",
  "loop",
  "for",
  "for-of",
  "for-in",
  "while",
  "break",
  "continue",
  "switch",
  "ternary",
  "try",
  "regex",
  "loose-equality",
] as const;
export type Construct = (typeof FORBIDDABLE_CONSTRUCTS)[number];

const common = {
  title: text.optional().describe("What students read in place of the rule's own wording."),
  hint: text.optional().describe("Shown in place of the rule's own advice when it fails."),
};

export const ruleSchema = z.discriminatedUnion("rule", [
  z.strictObject({
    rule: z.literal("calls").describe("Reaches each of some functions or methods."),
    in: start,
    targets: z.array(callable).min(1).describe("The functions or methods that it must reach."),
    ...common,
  }),
  z.strictObject({
    rule: z.literal("copy-constructor").describe("Returns what the class's copy constructor makes of this."),
    in: member.describe('The method, such as "Queue.copy".'),
    ...common,
  }),
  z.strictObject({
    rule: z.literal("creates").describe("Reaches a new expression of a class."),
    in: start,
    class: className.describe("The class of which it must make an object."),
    ...common,
  }),
  z.strictObject({
    rule: z.literal("custom").describe("A rule that the course defines in a file of its own."),
    file: text
      .regex(
        /^(?!\/|[a-zA-Z]:|(.*\/)?\.\.\/)[^\\]+\.m?[jt]s$/,
        'Use the path of a .ts or .js file from the course\'s root, with forward slashes and no ".."',
      )
      .describe("The rule's file, from the course's root, such as \"graders/rules/documented.ts\"."),
    options: z.record(text, z.unknown()).optional().describe("Handed to the rule as they are."),
    ...common,
  }),
  z.strictObject({
    rule: z.literal("delegates").describe("Runs the same code with and without an optional parameter."),
    in: start,
    parameter: text.describe("The optional parameter, by its name in the template."),
    ...common,
  }),
  z.strictObject({
    rule: z.literal("field").describe("Has an instance field of a type, under any name."),
    in: className.describe("The class."),
    type: text.describe('The field\'s type, such as "number[][]".'),
    size: z
      .array(z.int().min(0))
      .min(1)
      .optional()
      .describe("The lengths of an array, outermost first. Checked where the code states them plainly."),
    usedBy: users.describe("The code that these methods reach must, between them, read and write the field."),
    writtenBy: users.describe("The code that these methods reach must write the field."),
    readBy: users.describe(
      "The code that these methods reach must read it. A class stands for all its public methods.",
    ),
    ...common,
  }),
  z
    .strictObject({
      rule: z.literal("forbidden").describe("Does not use some constructs or calls."),
      in: optionalScope,
      constructs: z
        .array(z.enum(FORBIDDABLE_CONSTRUCTS))
        .min(1)
        .optional()
        .describe("Parts of the language."),
      calls: z
        .array(matching(String.raw`${NAME}(\.${NAME}){0,2}`, 'Use a name such as "Array.prototype.sort"'))
        .min(1)
        .optional()
        .describe('Such as "Array.prototype.sort", "Math.max", "Set" or the assignment\'s "Queue.take".'),
      ...common,
    })
    .refine((use) => use.constructs ?? use.calls, 'Give "constructs", "calls" or both'),
  z.strictObject({
    rule: z.literal("function-length").describe("No function is longer than a limit."),
    in: optionalScope,
    maxLines: z.int().min(1).describe("The most lines of code in a body. Blanks and comments do not count."),
    ...common,
  }),
  z.strictObject({
    rule: z.literal("hidden-state").describe("Instance fields that hold data are not public."),
    in: className.describe("The class."),
    ...common,
  }),
  z.strictObject({
    rule: z.literal("named-cell-values").describe("No listed literal is stored in or compared with a cell."),
    field: member.describe('The array whose cells are meant, such as "Maze.grid".'),
    literals: literals.describe("The numbers and strings that have a name."),
    ...common,
  }),
  z.strictObject({
    rule: z
      .literal("named-constants")
      .describe("No listed literal stands outside the template's declarations."),
    in: scope.describe('A file, class, function or method, such as "src/Queue.ts".'),
    literals: literals.describe("The numbers and strings that have a name."),
    alternatives: literals
      .optional()
      .describe(
        'Values with other uses too. They count only where the code chooses between them and one of "literals".',
      ),
    ...common,
  }),
  z.strictObject({
    rule: z.literal("no-recursion").describe("No function that it reaches calls itself, even indirectly."),
    in: start,
    ...common,
  }),
  z.strictObject({
    rule: z.literal("signature").describe("A class, function or member exists, with a given type."),
    in: callable.describe('The class, function, constant or member, such as "Queue.take".'),
    type: text.optional().describe('Its type, such as "(count: number) => string[]" or "number".'),
    access: z.enum(["public", "protected", "private"]).optional().describe("Who may use the member."),
    static: z.boolean().optional().describe("Whether the member belongs to the class itself."),
    readonly: z.boolean().optional().describe("Whether the field is closed to assignment."),
    ...common,
  }),
  z.strictObject({
    rule: z.literal("uses-loop").describe("Reaches a for, while or do loop."),
    in: start,
    ...common,
  }),
  z.strictObject({
    rule: z.literal("uses-recursion").describe("Reaches a function that calls itself, even indirectly."),
    in: start,
    ...common,
  }),
]);

/** One entry in a structure criterion's `rules`. */
export type RuleUse = z.infer<typeof ruleSchema>;
export type RuleName = RuleUse["rule"];
export type UseOf<Name extends RuleName> = Extract<RuleUse, { rule: Name }>;
