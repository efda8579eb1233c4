import { rm } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { readSubmission } from "../intake/submission.js";
import { GraderError, InputError } from "../model/errors.js";
import { isSourcePath, sourceName, type Files } from "../model/files.js";
import type { PublicMaterial } from "../model/material.js";
import { listOf } from "../model/wording.js";
import { bundleOf } from "./bundle.js";
import { save } from "./save.js";
import { zipOf } from "./zip.js";

export interface Packed {
  files: Files;
  warnings: string[];
}

function untouchedWarnings(files: Files, template: Files): string[] {
  const names = Object.keys(files).sort();
  const squeezed = (text: string | undefined): string | undefined => text?.replace(/\s+/g, "");
  const untouched = names.filter((name) => squeezed(files[name]) === squeezed(template[name]));
  if (names.every((name) => untouched.includes(name) || !isSourcePath(name))) {
    return [
      `Your ${sourceName(template).replace(/^the /, "")} is still the untouched template, so this zip holds none of your code. Save your files, and make sure that you are in the right folder.`,
    ];
  }
  const undone = untouched.filter((name) => template[name]?.includes("TODO"));
  return undone.length === 0 ? [] : [`You have not changed ${listOf(undone)}.`];
}

/** Zips what grading would read in `folder`, and makes sure that grading reads the same from the zip. */
export async function packWork(folder: string, material: PublicMaterial, zipFile: string): Promise<Packed> {
  const work = await readSubmission(folder, material);
  if (work.kind === "held") throw new InputError(`Nothing was packed. ${work.reason}`);
  await save(zipFile, zipOf(bundleOf(work.files)));

  const readBack = await readSubmission(zipFile, material);
  if (readBack.kind === "held" || !isDeepStrictEqual({ ...readBack.files }, { ...work.files })) {
    await rm(zipFile);
    const why = readBack.kind === "held" ? readBack.reason : "Its files differ from yours.";
    throw new GraderError(`The zip would not have been graded as your folder is, so it was removed. ${why}`);
  }
  const missing = Object.keys(material.template).filter(
    (name) => isSourcePath(name) && !(name in work.files) && !material.assignment.given.includes(name),
  );
  return {
    files: work.files,
    warnings: [
      ...work.notes,
      ...missing.map((name) => `${name} is missing.`),
      ...untouchedWarnings(work.files, material.template),
    ],
  };
}
