import { existsSync } from "node:fs";
import path from "node:path";
import { settledPath } from "./path-spelling.js";

/** The nearest folder, from `start` upward, that holds `marker`. */
export function findUpward(start: string, marker: string): string | undefined {
  for (let folder = path.resolve(start); ; folder = path.dirname(folder)) {
    if (existsSync(path.join(folder, marker))) return folder;
    if (folder === path.dirname(folder)) return undefined;
  }
}

/** Shipshape's own folder: a checkout or an installed package. */
export const PACKAGE_ROOT: string = settledPath(
  findUpward(import.meta.dirname, "package.json") ?? import.meta.dirname,
);

/** The copy in a kit lacks the files and packages that only staff use. */
export const IS_STUDENT_COPY: boolean = !existsSync(path.join(PACKAGE_ROOT, "graders"));
export const STAFF_COMMAND_REFUSAL: string =
  "This is a student's copy of Shipshape. Run the command with the course's own copy.";

/** The path of a module in `dist/`, even when the caller runs from source in a unit test. */
export function compiledFile(relativePath: string): string {
  return path.join(PACKAGE_ROOT, "dist", relativePath);
}
