// Explains why Vitest cannot work on this machine and how to fix that, since its own messages would mislead.
import { existsSync } from "node:fs";
import path from "node:path";
import { InputError } from "../../../model/errors.js";
import { findUpward } from "../../../system/package-root.js";
import { settledPath } from "../../../system/path-spelling.js";
import { VITEST_FOLDER } from "../../isolation.js";

/** The first folder on the way to `place` whose name holds such a mark. */
function markedFolder(place: string, marks: RegExp): { folder: string; mark: string } | undefined {
  const found = marks.exec(place);
  if (!found) return undefined;
  const end = (place + path.sep).indexOf(path.sep, found.index);
  return { folder: place.slice(0, end), mark: found[0] };
}

/** Vitest reads paths as URLs. A mark in the temporary folder would silently make the coverage zero. */
export function refuseUnfitFolders(temporaryFolder: string, measuresCoverage: boolean): void {
  const installed = markedFolder(VITEST_FOLDER, /[#?]/);
  if (installed) {
    throw new InputError(
      `Vitest cannot run below a folder with "${installed.mark}" in its name: rename ${installed.folder}, then try again.`,
    );
  }
  const workspace = existsSync(temporaryFolder) ? settledPath(temporaryFolder) : temporaryFolder;
  const temporary = measuresCoverage && markedFolder(workspace, /[#?%]/);
  if (temporary) {
    const variable = process.platform === "win32" ? "TEMP" : "TMPDIR";
    throw new InputError(
      `Vitest cannot measure coverage below ${temporary.folder}, which has "${temporary.mark}" in its name: set ${variable} to another folder, then try again.`,
    );
  }
}

/** Vite has a compiled part for each system, and npm installs only the one for the system that it runs on. */
export function explainImportFailure(error: unknown): never {
  if (!(error instanceof Error) || !error.message.includes("Cannot find native binding")) throw error;
  const project = findUpward(VITEST_FOLDER, path.join("node_modules", "vitest"));
  throw new InputError(
    `The packages here were installed for another system, or only in part: run "npm ci" in ${project}, then try again.`,
  );
}
