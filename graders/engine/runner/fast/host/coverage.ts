import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { normalizePath } from "vite";
import { GraderError } from "../../../model/errors.js";
import { isSourcePath } from "../../../model/files.js";
import { isDeclarationFile, isJson } from "../../../model/languages.js";
import type { FileCoverage } from "../../../model/result.js";
import type { Module, Modules } from "./modules.js";

/** The part of Istanbul's coverage map that is read here. */
export interface CoverageMap {
  files(): string[];
  fileCoverageFor(id: string): { getLineCoverage(): Record<string, number> };
}

function measuredModules(modules: Modules): Module[] {
  return Object.entries(modules.trees).flatMap(([tree, { files }]) =>
    Object.keys(files)
      .filter((file) => isSourcePath(file) && !isJson(file) && !isDeclarationFile(file))
      .map((file) => modules.at(tree, file)),
  );
}

/** Vitest measures the files that it finds on disk, so each source file gets an empty one under its id. */
export function markForCoverage(modules: Modules, folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const { id } of measuredModules(modules)) writeFileSync(id, "");
}

/** Goes by each line alone, so that an unclosed comment or string cannot hide the rest of the file. */
function linesOfCode(text: string): number[] {
  return text.split("\n").flatMap((line, index) => {
    const code = line.replace(/^\s*(\/\*|\*).*?(\*\/|$)/s, "").replace(/\/\/.*/s, "");
    return /[\p{L}\d]/u.test(code) ? [index + 1] : [];
  });
}

export function lineCoverage(map: CoverageMap, modules: Modules): FileCoverage[] {
  // On Windows the map's names have backslashes, and Vite's have not.
  const measured = new Map(map.files().map((name) => [normalizePath(name), name]));
  return measuredModules(modules).map(({ id, file, text = "", isUnloadable }) => {
    const name = measured.get(id);
    if (name === undefined) throw new GraderError(`The coverage of ${file} was not measured.`);
    // A file that does not compile counts as not covered, since leaving it out would raise the percentage.
    const hits = isUnloadable
      ? linesOfCode(text).map((line) => [line, 0] as const)
      : Object.entries(map.fileCoverageFor(name).getLineCoverage());
    return {
      file,
      lines: hits.length,
      uncoveredLines: hits.filter(([, times]) => times === 0).map(([line]) => Number(line)),
    };
  });
}
