import { z } from "zod";
import { baseAssignmentSchema, baseCriterionSchema } from "../model/rubric.js";
import { KINDS } from "./kinds.js";

const variants = KINDS.map(({ name, options }) =>
  baseCriterionSchema.extend({ kind: z.literal(name), ...(options.shape as object) }),
);
type Variant = (typeof variants)[number];

export const criterionSchema = z.discriminatedUnion("kind", variants as [Variant, ...Variant[]]);

export const assignmentSchema = baseAssignmentSchema.extend({ criteria: z.array(criterionSchema).min(1) });

export const rubricSchema = z.strictObject({
  $schema: z.string().optional(),
  schemaVersion: z.literal(1),
  assignments: z.array(assignmentSchema).min(1),
});
