import { filterFiles, sourceOf, type Files } from "../../model/files.js";
import type { Inspection } from "../../model/inspection.js";
import { referenceTree } from "../own-test-trees.js";
import { reachedFrom } from "./imported-files.js";

export interface Swap {
  /** The files for which the reference's copies stand in. */
  files: readonly string[];
  reference: Files;
  /** The reference's files that students neither get nor are graded on, such as its helpers. */
  privateFiles: readonly string[];
}

/** The student's source with some files taken from the reference, and the private files that those import. */
export function swapFiles(source: Files, { files, reference, privateFiles }: Swap): Files {
  const usable = filterFiles(
    sourceOf(reference),
    (file) => files.includes(file) || privateFiles.includes(file),
  );
  const needed = reachedFrom(files, [usable]);
  const taken = filterFiles(usable, (file) => needed.has(file));
  const swapped = filterFiles(taken, (file) => files.includes(file));
  // An empty file holds each private file's name, so that the reference's is renamed and never answers a student's import.
  const reserved = Object.fromEntries(Object.keys(taken).map((file) => [file, ""]));
  const tree = { files: { ...reserved, ...source }, testsBy: "student" } as const;
  return referenceTree({ reference: taken, template: swapped }, [], tree).files;
}

/** The same for each copy of the source that has other initial values. */
export function swapVariants(
  source: Files,
  swap: Swap,
  variants: { student: Inspection["variants"]; reference: Inspection["variants"] },
): Inspection["variants"] {
  const entries = Object.entries(variants.reference).flatMap(([criterion, ours]) => {
    const theirs = variants.student[criterion];
    if (!theirs || !("files" in ours)) return [];
    // Declarations that the grader cannot change do not matter in a file that is swapped out.
    if ("problem" in theirs && !Object.keys(ours.files).every((file) => swap.files.includes(file))) return [];
    const changed = { ...source, ...("files" in theirs && theirs.files) };
    const files = swapFiles(changed, { ...swap, reference: { ...swap.reference, ...ours.files } });
    return [[criterion, { files }] as const];
  });
  return Object.fromEntries(entries);
}
