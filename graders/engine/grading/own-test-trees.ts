// The two sets of files on which a student's own tests run.
import { importsIn, replaceImports, specifierFor } from "../intake/layout/imports.js";
import { filterFiles, isTestFile, isTestPath, sourceOf, testFilesOf, type Files } from "../model/files.js";
import { spellingsOf } from "../model/languages.js";
import type { Material } from "../model/material.js";
import type { MutatedFile, Tree } from "../runner/runner.js";
import { resolveImport } from "../system/resolve-import.js";

export const REFERENCE_TREE = "reference";

export function ownTestFilesOf({ files }: Tree): string[] {
  return testFilesOf(files);
}

/** `files` are the student's, with the given ones. Their tests may import the helpers of the pre-tests. */
export function ownTree(preTests: Files, files: Files): Tree {
  const helpers = filterFiles(preTests, (file) => isTestPath(file) && !isTestFile(file));
  return { files: { ...helpers, ...files }, testsBy: "student" };
}

/** The paths that the same import could also mean, such as `a.ts` for `a.tsx` or `a/index.ts`. */
function rivalsOf(file: string): string[] {
  return [file, ...spellingsOf(file), ...spellingsOf(file.replace(/\/index(?=\.\w+$)/, ""))];
}

/**
 * The reference replaces the student's source. The student's further files stay, since their tests may import them.
 * Where one has the name of a private file of the reference, the reference's gets another name.
 */
export function referenceTree(
  { reference, template }: Pick<Material, "reference" | "template">,
  mutants: readonly MutatedFile[],
  { files }: Tree,
): Tree {
  const source = sourceOf(reference);
  const isTaken = (file: string): boolean =>
    rivalsOf(file).some((each) => each in files && files[each] !== source[each]);
  const moved = new Set(Object.keys(source).filter((file) => !(file in template) && isTaken(file)));
  const replaced = new Set(Object.keys(source).flatMap((file) => (moved.has(file) ? [] : rivalsOf(file))));
  const placeOf = (file: string): string =>
    moved.has(file) ? file.replace(/[^/]+$/, "(reference) $&") : file;
  const rewritten = (file: string, text: string): string => {
    const imports = moved.size > 0 ? importsIn(file, text) : [];
    const fixes = imports.flatMap(({ specifier }) => {
      const target = resolveImport(source, file, specifier) ?? "";
      return moved.has(target) ? [[specifier, specifierFor(placeOf(target), file, specifier)] as const] : [];
    });
    return replaceImports(text, imports, new Map(fixes));
  };
  const placed = Object.entries(source).map(
    ([file, text]) => [placeOf(file), rewritten(file, text)] as const,
  );
  return {
    files: { ...filterFiles(files, (file) => !replaced.has(file)), ...Object.fromEntries(placed) },
    testsBy: "student",
    mutants: mutants.map(({ id, file, text }) => ({ id, file: placeOf(file), text: rewritten(file, text) })),
  };
}
