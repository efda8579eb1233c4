import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { foldersOf, RUBRIC_FILE, type Course } from "../course/course.js";
import { KIT_FILE, publicPart } from "../course/kit.js";
import { InputError } from "../model/errors.js";
import type { Manifest, Material } from "../model/material.js";
import { listOf } from "../model/wording.js";
import { findUpward } from "../system/package-root.js";
import { listFiles } from "./bundle.js";
import { autograderZip, type AutograderOptions } from "./gradescope/autograder-zip.js";
import { buildKit } from "./kit.js";
import { refuseLeaks } from "./leaks/refuse-leaks.js";
import { manifestOf } from "./manifest.js";
import { requireRoomForFolder, save } from "./save.js";
import { staleTemplateFiles } from "./template.js";
import { updateFolder, type FolderChanges } from "./update-folder.js";

const AUTOGRADER_FILE = "autograder.zip";
const COURSE_FOLDERS = ["reference", "student-template", "graders"];

/** Where a path leads once links are followed, whether or not it exists yet. */
function realPlace(place: string): string {
  return existsSync(place)
    ? realpathSync.native(place)
    : path.join(realPlace(path.dirname(place)), path.basename(place));
}

function refuseUnfitFolder(folder: string, { root }: Course): void {
  requireRoomForFolder(folder);
  const steps = path.relative(realPlace(root), realPlace(folder)).split(path.sep);
  const holdsCourse =
    steps.every((step) => step === ".." || step === "") || existsSync(path.join(folder, RUBRIC_FILE));
  if (holdsCourse || COURSE_FOLDERS.includes(steps[0] ?? "")) {
    throw new InputError(
      `${folder} holds a course's own files. Give --out a folder of its own, such as out/release.`,
    );
  }
}

async function soundManifest(material: Material): Promise<Manifest> {
  const stale = await staleTemplateFiles(material);
  if (stale.length === 0) return manifestOf(material);
  const { id } = material.assignment;
  throw new InputError(
    `The template of "${id}" is out of date in ${listOf(stale)}. Run "shipshape template -a ${id}", and release again.`,
  );
}

/** Writes the students' folder, or brings one up to date. `reveal` names files that may repeat secret text. */
export async function releaseKit(
  course: Course,
  material: Material,
  { out, reveal }: { out: string; reveal: readonly string[] },
): Promise<FolderChanges & { warnings: string[] }> {
  refuseUnfitFolder(out, course);
  const autograder = listFiles(out).find((name) => path.posix.basename(name) === AUTOGRADER_FILE);
  if (autograder !== undefined) {
    throw new InputError(
      `${path.join(out, autograder)} holds the solution. Give the students' kit a folder of its own.`,
    );
  }
  const kit = publicPart(material, await soundManifest(material));
  const { files, sources, warnings } = await buildKit(kit, foldersOf(course, material.assignment).template);
  warnings.push(...refuseLeaks(sources, material, reveal));
  return {
    ...(await updateFolder(out, files, material.assignment, Object.keys(material.template))),
    warnings,
  };
}

/** Writes the autograder zip, and returns its path. */
export async function releaseAutograder(
  course: Course,
  material: Material,
  { out, ...options }: AutograderOptions & { out: string },
): Promise<string> {
  const file = out.toLowerCase().endsWith(".zip") ? out : path.join(out, AUTOGRADER_FILE);
  if (file !== out) refuseUnfitFolder(out, course);
  const kit = findUpward(realPlace(file), KIT_FILE);
  if (kit !== undefined) {
    throw new InputError(
      `${kit} is a students' kit, and the autograder holds the solution. Give --out another folder.`,
    );
  }
  const zip = await autograderZip(course, material, options);
  await soundManifest(material);
  await save(file, zip);
  return file;
}
