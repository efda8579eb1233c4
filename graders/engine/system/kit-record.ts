import { createHash } from "node:crypto";
import { z } from "zod";

/** Shipshape's own corner of a student's folder. */
export const KIT_FOLDER = ".shipshape";
export const RECORD_FILE: string = `${KIT_FOLDER}/released.json`;

// The record lies in a student's folder, so its paths are not trusted to stay inside.
const insidePath = z
  .string()
  .refine((name) => name.split("/").every((part) => /^(?!\.\.?$)[^\\:]+$/.test(part)));

/** What the last release wrote, by which the student's changes can be told from the instructor's. */
export const recordSchema = z.object({
  schemaVersion: z.literal(1),
  assignment: z.string(),
  digests: z.record(insidePath, z.string()),
});

/** Git on Windows may change line ends, which is not an edit. */
export function digest(content: Buffer): string {
  const bytes = content.toString("latin1").replaceAll("\r\n", "\n");
  return createHash("sha256").update(bytes, "latin1").digest("hex").slice(0, 16);
}
