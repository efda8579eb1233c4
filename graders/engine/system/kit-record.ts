import { createHash } from "node:crypto";
import { z } from "zod";

/** The folder in a kit that holds Shipshape's own files. */
export const KIT_FOLDER = ".shipshape";
export const RECORD_FILE: string = `${KIT_FOLDER}/released.json`;

// A student can edit the record, so each path is checked to stay inside the kit.
const insidePath = z
  .string()
  .refine((name) => name.split("/").every((part) => /^(?!\.\.?$)[^\\:]+$/.test(part)));

/** The hash of each file that the last release wrote, which shows what the student has changed since. */
export const recordSchema = z.object({
  schemaVersion: z.literal(1),
  assignment: z.string(),
  digests: z.record(insidePath, z.string()),
});

/** Hashes a file regardless of its line ends, which Git on Windows may change. */
export function digest(content: Buffer): string {
  const bytes = content.toString("latin1").replaceAll("\r\n", "\n");
  return createHash("sha256").update(bytes, "latin1").digest("hex").slice(0, 16);
}
