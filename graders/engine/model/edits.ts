import { z } from "zod";
import { idSchema } from "./rubric.js";

/** A small change to source code that survives reformatting. */
export const editSchema = z.strictObject({
  /** A class, function or member (`Queue.take`, `Queue.constructor`), or a file (`src/Queue.ts`). */
  in: z.string().min(1),
  /** Must match once there, as tokens. */
  find: z.string().min(1),
  replace: z.string(),
});

const mutantSchema = editSchema.extend({ id: idSchema, hint: z.string().min(1) });

/** `mutants.json`: the faulty versions of the reference that students' own tests should catch. */
export const mutantsSchema = z.strictObject({ schemaVersion: z.literal(1), mutants: z.array(mutantSchema) });

const sampleSchema = z.strictObject({
  id: idSchema,
  description: z.string().min(1),
  /** `reference`, `template`, or a folder beside `samples.json`. By default the folder named like the sample. */
  base: idSchema.optional(),
  edits: z.array(editSchema).default([]),
  /** Criteria that must lose points. Those in neither list must earn all of theirs. */
  loses: z.array(z.string()).default([]),
  mayLose: z.array(z.string()).default([]),
  /** Whether the sample's own tests are run and judged too. */
  ownTests: z.boolean().default(false),
});

/** `samples/samples.json`: right and wrong work, with the outcome that each must get. */
export const samplesSchema = z.strictObject({ schemaVersion: z.literal(1), samples: z.array(sampleSchema) });

export type Edit = z.infer<typeof editSchema>;
export type Mutant = z.infer<typeof mutantSchema>;
export type Sample = z.infer<typeof sampleSchema>;
