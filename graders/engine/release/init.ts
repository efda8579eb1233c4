import { existsSync } from "node:fs";
import path from "node:path";
import { RUBRIC_FILE } from "../course/course.js";
import { InputError } from "../model/errors.js";
import { PACKAGE_ROOT } from "../system/package-root.js";
import { readText } from "../system/read-files.js";
import { readBundle, shippedFolder, sortedEntries, type Bundle } from "./bundle.js";
import { packEngine, SCHEMA_FILE } from "./engine-package.js";
import { LOCK_FILE, PACKAGE_FILE, readPackageFile } from "../course/packages.js";
import { npmProject } from "./npm-project.js";
import { requireRoomForFolder, save } from "./save.js";

// This repository is a course too, so a new course gets the same workflows.
const WORKFLOWS = [".github/workflows/verify.yml", ".github/workflows/grade.yml"];

// `npm install` or a new repository may have made these already. The first are added to, and the others kept.
const LINE_LISTS = [".gitignore", ".gitattributes"];
const KEPT = ["README.md", ".npmrc", LOCK_FILE];

/** The shipped folder that a new course starts from: one with a small assignment, or one with none yet. */
type CourseContent = "starter" | "scaffold/course";

async function courseFiles(folder: string, content: CourseContent): Promise<Bundle> {
  const own = await readPackageFile(folder);
  const packageFile = { name: "course", ...own, scripts: { verify: "shipshape verify", ...own.scripts } };
  delete packageFile.devDependencies?.shipshape;
  const settings = Object.entries(shippedFolder("starter")).filter(([name]) => name.startsWith("."));
  return {
    ...Object.fromEntries(settings),
    ...shippedFolder(content),
    ...readBundle(PACKAGE_ROOT, [SCHEMA_FILE, ...WORKFLOWS]),
    ...npmProject({
      packageFile,
      engine: await packEngine("whole"),
      engineFolder: "vendor",
      packagesFrom: folder,
    }),
  };
}

async function withLinesAdded(file: string, lines: Buffer): Promise<string> {
  const old = (await readText(file, "a Git settings file")).trimEnd().split("\n");
  const added = lines.toString().split("\n");
  return [...old, ...added.filter((line) => line === "" || !old.includes(line))].join("\n");
}

/** The files of a course for a folder that is new, or holds nothing that a course would replace. */
export async function planCourse(folder: string, content: CourseContent): Promise<Bundle> {
  requireRoomForFolder(folder);
  const exists = (name: string): boolean => existsSync(path.join(folder, name));
  if (exists(RUBRIC_FILE)) throw new InputError(`${folder} is already a course. Choose another folder.`);
  const files = await courseFiles(folder, content);
  const clash = Object.keys(files).find(
    (name) => exists(name) && ![...LINE_LISTS, ...KEPT, PACKAGE_FILE].includes(name),
  );
  if (clash !== undefined) {
    throw new InputError(
      `${path.join(folder, clash)} would be replaced. Move it away, or choose an empty folder.`,
    );
  }
  return files;
}

export async function writeCourse(folder: string, files: Bundle): Promise<void> {
  const exists = (name: string): boolean => existsSync(path.join(folder, name));
  for (const [name, content] of sortedEntries(files)) {
    const file = path.join(folder, name);
    if (exists(name) && KEPT.includes(name)) continue;
    await save(
      file,
      exists(name) && LINE_LISTS.includes(name) ? await withLinesAdded(file, content) : content,
    );
  }
}

export async function initCourse(folder: string): Promise<void> {
  await writeCourse(folder, await planCourse(folder, "starter"));
}
