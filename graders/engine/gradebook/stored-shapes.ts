// What the out folder's JSON files must hold for the code that reads them. Further keys are let through.
import { z } from "zod";

const texts = z.array(z.string());
const optionalText = z.string().optional();
const files = z.record(z.string(), z.string());
const score = z.number().nullable();
const version = z.literal(1);

const decision = z.object({
  kind: z.string(),
  criterion: optionalText,
  value: z.union([z.number(), z.string()]),
  reason: z.string(),
});
const adjustments = z.array(decision.extend({ student: z.string() })).optional();
const person = z.object({ id: z.string().min(1), name: optionalText, otherIds: texts, group: optionalText });
const origin = z.object({ lms: z.string(), id: z.string(), folder: optionalText, files: texts.optional() });

export const resultShape: z.ZodType = z.object({
  schemaVersion: version,
  assignment: z.string(),
  title: z.string(),
  student: z.string(),
  status: z.enum(["graded", "needs-review", "missing", "grader-error"]),
  score,
  subtotal: score,
  maxScore: z.number(),
  notes: texts,
  review: texts,
  reviewIds: texts.optional(),
  causes: z.array(z.object({ id: z.string(), kind: z.string(), title: z.string(), advice: z.string() })),
  findings: z
    .array(z.object({ kind: z.string(), key: z.string(), items: texts, places: z.array(z.object({})) }))
    .optional(),
  criteria: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      kind: z.string(),
      score,
      maxScore: z.number(),
      items: z.array(z.object({ name: z.string(), status: z.string() })),
    }),
  ),
  files: texts,
  sandbox: texts,
  lateness: z.object({ status: z.string(), days: z.number(), penalty: z.number() }).optional(),
  adjustments: z.array(decision).optional(),
});

export const workShape: z.ZodType = z.object({
  schemaVersion: version,
  key: z.string(),
  stages: texts.optional(),
  submission: z.string(),
  result: resultShape,
  failure: optionalText,
  failedSubmission: optionalText,
  code: z
    .object({
      source: files,
      fingerprints: z.object({ key: z.string(), files: texts, data: z.base64() }).optional(),
    })
    .optional(),
  otherFiles: files.optional(),
});

export const filesShape: z.ZodType = z.object({ schemaVersion: version, files });

export const recordShape: z.ZodType = z.object({
  schemaVersion: version,
  assignment: z.object({
    id: z.string(),
    title: z.string(),
    points: z.number(),
    criteria: z.array(z.object({ id: z.string(), title: z.string(), kind: z.string(), points: z.number() })),
  }),
  fingerprints: z.object({ course: z.string(), engine: z.string() }),
  format: z.string(),
  roster: z.array(person).nullish(),
  entries: z.array(
    person.extend({
      work: optionalText,
      origins: z.array(origin).optional(),
      submitted: optionalText,
      extension: optionalText,
      notes: texts,
      review: texts,
    }),
  ),
  strays: z.array(z.object({ path: z.string(), reason: z.string() })),
  policy: z.object({ graceMinutes: z.number(), extensions: z.record(z.string(), z.string()) }).optional(),
  earlier: z
    .array(z.object({ id: z.string(), students: z.array(person.extend({ used: z.number() })) }))
    .optional(),
  compared: z.array(z.object({ name: z.string(), key: z.string().regex(/^[\da-f]+$/) })).optional(),
  warnings: texts,
  shard: z.object({ index: z.int().positive(), count: z.int().positive() }).optional(),
  finished: z.boolean(),
  pending: texts.optional(),
  adjustedSubmissions: z.record(z.string(), z.string()),
  markMaxima: z.record(z.string(), z.number()).optional(),
  seen: adjustments,
  removed: adjustments,
  missed: adjustments,
});
