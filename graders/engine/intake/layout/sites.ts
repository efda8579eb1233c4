import { SOURCE_FOLDER, sourceOf } from "../../model/files.js";
import { isTypeScript } from "../../model/languages.js";
import type { PublicMaterial } from "../../model/material.js";
import { endsInPath, fold, folderOf, namesOf } from "../names.js";
import type { CodeFile } from "./code-files.js";

/** A place in a submission that may hold the work. Folders have their final slash. */
export interface Site {
  /** The folder that stands for src/. */
  home: string;
  /** The folder that stands for the top of the submission. */
  root: string;
  /** Whether the work is outside any folder called src. */
  isLoose: boolean;
}

/** The template's source files that students work on. */
export function expectedSources({ template, assignment }: PublicMaterial): string[] {
  return Object.keys(sourceOf(template)).filter((path) => !assignment.given.includes(path));
}

/** The one of `expected` whose name the file has, or had before it was copied. Its folder breaks a tie. */
export function expectedAs(
  { path }: Pick<CodeFile, "path">,
  expected: readonly string[],
): string | undefined {
  for (const name of namesOf(path)) {
    const named = expected.filter((other) => endsInPath(other, name)).sort((a, b) => b.length - a.length);
    const inPlace = named.find((other) =>
      endsInPath(folderOf(path) + name, other.slice(other.indexOf("/") + 1)),
    );
    if (named.length > 0) return inPlace ?? named.at(-1);
  }
  return undefined;
}

/** The folder that would be src/ if the file were in its right place. */
function homeOf(file: CodeFile, target: string): string {
  const folder = folderOf(file.path);
  const below = folderOf(target).slice(SOURCE_FOLDER.length);
  return below !== "" && endsInPath(folder, below) ? folder.slice(0, -below.length) : folder;
}

function sitesAt(homes: string[]): Site[] {
  return [...new Set(homes)].map((home) => ({
    home,
    root: home.slice(0, -SOURCE_FOLDER.length),
    isLoose: false,
  }));
}

/** Each src/ that holds an expected file, shallowest first. If there is none, the folder of the loose files. */
export function findSites(files: readonly CodeFile[], material: PublicMaterial): Site[] {
  const expected = expectedSources(material);
  const homes = files.flatMap((file) => {
    // Where students name every file themselves, any TypeScript will do.
    if (expected.length === 0) return isTypeScript(fold(file.path)) ? [folderOf(file.path)] : [];
    const target = expectedAs(file, expected);
    return target === undefined ? [] : [homeOf(file, target)];
  });
  const direct = sitesAt(homes.filter((home) => endsInPath(home, SOURCE_FOLDER)));
  const around = sitesAt(homes.flatMap((home) => /^(?:.*\/)?src\//is.exec(home)?.[0] ?? []));
  const [home] = homes;
  if (home === undefined) return [];
  return [direct, around].find((sites) => sites.length > 0) ?? [{ home, root: home, isLoose: true }];
}
