import path from "node:path";
import { z } from "zod";
import { kindOf } from "../criteria/kinds.js";
import { assignmentSchema } from "../criteria/rubric-schema.js";
import { InputError } from "../model/errors.js";
import type { Manifest, PublicMaterial } from "../model/material.js";
import type { Assignment, Criterion } from "../model/rubric.js";
import { KIT_FOLDER } from "../system/kit-record.js";
import { readJson } from "../system/read-json.js";

export const KIT_FILE: string = `${KIT_FOLDER}/kit.json`;

const files = z.record(z.string(), z.string());

const publicTestSchema = z.object({
  file: z.string(),
  path: z.array(z.string()),
  hidden: z.literal(false),
  criterion: z.string(),
  hint: z.string().optional(),
  steps: z.number(),
  work: z.number().optional(),
  milliseconds: z.number(),
  passesOnStubs: z.boolean().optional(),
});

/** It holds its own copy of all that decides a verdict, so that editing the files around it changes none. */
const kitSchema = z.object({
  schemaVersion: z.literal(1),
  assignment: assignmentSchema,
  manifest: z.object({ tests: z.array(publicTestSchema) }),
  template: files,
  preTests: files,
  typeSettings: files,
  customRules: files,
  lint: z.object({ files, packages: files }).optional(),
  otherFiles: files.optional(),
  projectFiles: files.optional(),
});

/** All that `check` works from. */
export interface Kit {
  material: PublicMaterial;
  manifest: Manifest;
}

function publicCriterion(criterion: Criterion, { tests }: Manifest): Criterion {
  const { id, title, points, needs, hint, allOrNothing, bonus, kind } = criterion;
  return {
    id,
    title,
    points,
    needs,
    hint,
    allOrNothing,
    bonus,
    kind,
    ...kindOf(criterion).forKit(criterion, tests),
  };
}

function publicAssignment(assignment: Assignment, manifest: Manifest): Assignment {
  const { id, title, points, given, template, allow, limits, project } = assignment;
  const criteria = assignment.criteria.map((criterion) => publicCriterion(criterion, manifest));
  return { id, title, points, given, hiddenFiles: [], template, allow, limits, project, criteria };
}

/** Copies by name, so that whole material can be passed and nothing secret comes along. */
export function publicPart(material: PublicMaterial, { tests }: Manifest): Kit {
  const { assignment, template, preTests, typeSettings, customRules, otherFiles, packagesFrom } = material;
  const manifest = { tests: tests.filter(({ hidden }) => !hidden) };
  return {
    material: {
      assignment: publicAssignment(assignment, manifest),
      template,
      preTests,
      typeSettings,
      customRules,
      lint: material.lint,
      otherFiles,
      projectFiles: material.projectFiles,
      packagesFrom,
    },
    manifest,
  };
}

/** The content of `kit.json`. */
export function storedKit({ material, manifest }: Kit): z.infer<typeof kitSchema> {
  return kitSchema.parse({ schemaVersion: 1, ...material, manifest });
}

export async function readKit(root: string): Promise<Kit> {
  const file = path.join(root, KIT_FILE);
  try {
    const stored = await readJson(file, "the kit's settings", kitSchema);
    return publicPart({ ...stored, packagesFrom: root }, stored.manifest);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `${file} is damaged, or is for another version of Shipshape. Copy it again from the handout, then run "npm install".`,
    );
  }
}
