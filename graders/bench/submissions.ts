import { readdirSync, readFileSync } from "node:fs";
import { cp, mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { strToU8, zipSync } from "fflate";
import { Analyst } from "../engine/analysis/analyst.js";
import { openAssignment } from "../engine/course/material.js";
import { loadSamples, type LoadedSample } from "../engine/course/samples.js";
import type { Sample } from "../engine/model/edits.js";
import { filesUnder, OWN_TESTS_FOLDER, SOURCE_FOLDER, type Files } from "../engine/model/files.js";
import type { Material } from "../engine/model/material.js";
import { submissionOf } from "../engine/model/submission.js";
import { fingerprint } from "../engine/system/fingerprint.js";
import { PACKAGE_ROOT } from "../engine/system/package-root.js";

export const ASSIGNMENT = "battleship";

/** Files as they lie on a disk or in a zip. */
export type Contents = Readonly<Record<string, string | Uint8Array>>;

/** A whole submission, and the sample that says how it must be graded. */
export interface Work {
  sample: Sample;
  files: Files;
}

/** Loads the samples with their edits made. One that needs no particular own tests gets the reference's. */
export async function loadWorks(
  choose: (samples: LoadedSample[]) => LoadedSample[] = (all) => all,
  assignment: string = ASSIGNMENT,
): Promise<{ material: Material; works: Work[] }> {
  const { course, material } = await openAssignment({ course: PACKAGE_ROOT, assignment });
  const analyst = new Analyst();
  try {
    const works: Work[] = [];
    for (const { baseFiles, ...sample } of choose(await loadSamples(course, material))) {
      const files = sample.edits.length > 0 ? await analyst.applyEdits(baseFiles, sample.edits) : baseFiles;
      const hasTests = sample.ownTests || Object.keys(filesUnder(files, OWN_TESTS_FOLDER)).length > 0;
      const tests = hasTests ? {} : filesUnder(material.reference, OWN_TESTS_FOLDER);
      works.push({ sample, files: submissionOf({ ...files, ...tests }, material).files });
    }
    return { material, works };
  } finally {
    await analyst.close();
  }
}

/** Changes the bytes and line numbers but not the behaviour, so that no cache can reuse another's result. */
export function distinct(files: Files, serial: number): Files {
  const heading = `// Submission ${serial}\n${"\n".repeat(serial % 7)}`;
  return Object.fromEntries(
    Object.entries(files).map(([file, text]) => [file, file.endsWith(".ts") ? heading + text : text]),
  );
}

/** `count` submissions, no two equal, that go through the samples in turn. */
export function distinctWorks(works: readonly Work[], count: number): Work[] {
  return Array.from({ length: count }).flatMap((_, serial) => {
    const work = works[serial % works.length];
    return work ? [{ ...work, files: distinct(work.files, serial) }] : [];
  });
}

/** The reference, with a `Board.toString` that never returns. */
export function hangingWork(material: Material): Work {
  const reference = submissionOf(material.reference, material).files;
  const file = `${SOURCE_FOLDER}Board.ts`;
  const board = reference[file]?.replace("toString(): string {", "$&\n    while (this.size > 0) continue;");
  if (board === undefined || board === reference[file]) throw new Error(`${file} has no toString to break.`);
  const loses = ["board-counts"];
  const mayLose = material.assignment.criteria.map(({ id }) => id).filter((id) => id.startsWith("board-"));
  const verdict = { loses, mayLose: mayLose.filter((id) => !loses.includes(id)), ownTests: false };
  const sample = { id: "hangs", description: "Loops for ever", edits: [], ...verdict };
  return { sample, files: { ...reference, [file]: board } };
}

export function renamed(contents: Contents, rename: (file: string) => string): Contents {
  return Object.fromEntries(Object.entries(contents).map(([file, content]) => [rename(file), content]));
}

export function zipOf(contents: Contents): Uint8Array {
  const bytes = Object.entries(contents).map(
    ([file, content]) => [file, typeof content === "string" ? strToU8(content) : content] as const,
  );
  return zipSync(Object.fromEntries(bytes));
}

export async function writeContents(folder: string, contents: Contents): Promise<void> {
  for (const [file, content] of Object.entries(contents)) {
    await mkdir(path.dirname(path.join(folder, file)), { recursive: true });
    await writeFile(path.join(folder, file), content);
  }
}

/** Writes `class/` and a copy of the course, and gives that copy. It has no cache, so the run on the reference is timed too. */
export async function layOutClass(folder: string, works: readonly Work[]): Promise<string> {
  const course = path.join(folder, "course");
  for (const part of ["rubric.json", "reference", "student-template", "graders/course"])
    await cp(path.join(PACKAGE_ROOT, part), path.join(course, part), { recursive: true });
  for (const [index, { files }] of works.entries())
    await writeContents(path.join(folder, "class", `student${index}`), files);
  return course;
}

/** Maps every file below the folder to a fingerprint of its contents. */
export function contentsOf(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map((entry) => path.join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((file) => [path.relative(folder, file), fingerprint(readFileSync(file, "utf8"))]),
  );
}
