// Files that staff have graded in place of a student's. They are kept outside state/, which may be deleted.
import { readFile } from "node:fs/promises";
import { z } from "zod";
import { InputError } from "../../model/errors.js";
import type { ReadySubmission } from "../../model/submission.js";
import { submissionHash } from "../class-record.js";
import { jsonText, PATHS, type OutFolder } from "../out-folder.js";

const shape = z.object({
  schemaVersion: z.literal(1),
  submission: z.looseObject({
    kind: z.literal("ready"),
    files: z.record(z.string(), z.string()),
    notes: z.array(z.string()),
  }),
});

/** Its verdict is stored beside that of the download's work, so an undo needs no grading. */
export function replacementWorkId(replacement: string): string {
  return `replacement~${replacement}`;
}

function replacementPath(replacement: string): string {
  return `${PATHS.replacements}/${replacement}.json`;
}

/** Gives the hash that names it. */
export async function writeReplacement(out: OutFolder, submission: ReadySubmission): Promise<string> {
  const replacement = submissionHash(submission);
  await out.write(replacementPath(replacement), jsonText({ schemaVersion: 1, submission }));
  return replacement;
}

export async function readReplacement(out: OutFolder, replacement: string): Promise<ReadySubmission> {
  const file = out.pathOf(replacementPath(replacement));
  const submission = await readFile(file, "utf8")
    .then((text) => shape.parse(JSON.parse(text)).submission)
    .catch(() => undefined);
  if (submission && submissionHash(submission) === replacement) return submission;
  throw new InputError(
    `${file} is missing or damaged. Restore it from a copy of the folder, or undo that replacement with "shipshape adjust".`,
  );
}
