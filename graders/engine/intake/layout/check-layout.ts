import { isSourcePath } from "../../model/files.js";
import { Hold } from "../hold.js";
import { LIMITS, MEGABYTE } from "../limits.js";
import { fold, someOf } from "../names.js";
import type { CodeFile } from "./code-files.js";
import type { Layout } from "./layout.js";

/** Windows refuses these in a name, and an import path cannot hold the others. */
const UNPORTABLE = /[<>:"|?*\p{Cc}]|[. ]\//u;

/** The path, and each folder above it. */
function pathAndFolders(path: string): string[] {
  return path.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/"));
}

function refuseClashes(paths: readonly string[]): void {
  const spellings = new Map<string, string>();
  for (const step of paths.flatMap(pathAndFolders)) {
    const other = spellings.get(fold(step)) ?? step;
    if (other !== step) {
      throw new Hold(
        `${other} and ${step} differ only in letter case, so Windows and macOS would mix them up. Keep one of them.`,
      );
    }
    spellings.set(fold(step), step);
  }
}

/** Runs before files are placed, which would treat paths that differ only in letter case as the same file. */
export function refuseCaseClashes(files: readonly CodeFile[]): void {
  refuseClashes(files.map(({ path }) => path));
}

/** Holds work that could not be written to a folder on every system, or that is past the limits. */
export function checkLayout({ graded }: Layout): void {
  const paths = [...graded.keys()];
  const characters = [...graded.values()].reduce((sum, { text }) => sum + text.length, 0);
  if (paths.length > LIMITS.gradedFiles || characters > LIMITS.gradedMegabytes * MEGABYTE) {
    throw new Hold(
      `The work is over the limit of ${LIMITS.gradedFiles} files or ${LIMITS.gradedMegabytes} MB. Take out what the assignment does not need.`,
    );
  }
  const folders = new Set(paths.flatMap((path) => pathAndFolders(path).slice(0, -1)));
  for (const [path, file] of graded) {
    if (file.fault) throw new Hold(file.fault);
    if (UNPORTABLE.test(path) || Buffer.byteLength(path) > LIMITS.gradedPathLength || folders.has(path)) {
      throw new Hold(
        `${someOf([file.path])} has a name that not every system can store. Give it a short name of letters and digits.`,
      );
    }
  }
  refuseClashes(paths);
  const sources = [...graded].flatMap(([path, file]) => (isSourcePath(path) ? [file] : []));
  if (sources.every(({ text }) => text.trim() === "")) {
    throw new Hold(
      `There is no code in ${someOf(sources.map(({ path }) => path))}. Save the work, and hand it in again.`,
    );
  }
}
