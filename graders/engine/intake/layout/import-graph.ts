import { folderOf, namesOf, stemOf } from "../names.js";
import type { CodeFile } from "./code-files.js";
import { PathIndex } from "./imports.js";

/** Which file imports which, before any file is moved or renamed. */
export class ImportGraph {
  readonly #imports = new Map<CodeFile, { specifier: string; file: CodeFile }[]>();
  readonly #imported = new Set<CodeFile>();

  /** An upload of loose files loses their folders, so there an import also finds a file by its name alone. */
  constructor(files: readonly CodeFile[], isLoose: boolean) {
    const byPath = new PathIndex(files.map((file) => [file.path, file] as const));
    const byOriginalPath = new PathIndex(files.flatMap(originalPaths));
    const byStem = new Map(
      files
        .toReversed()
        .flatMap(originalPaths)
        .map(([path, file]) => [stemOf(path), file]),
    );
    for (const importer of files) {
      const imports = importer.imports.flatMap(({ specifier }) => {
        const file =
          byPath.resolve(specifier, importer.path) ??
          byOriginalPath.resolve(specifier, importer.path) ??
          (isLoose ? byStem.get(stemOf(specifier)) : undefined);
        return file && file !== importer ? [{ specifier, file }] : [];
      });
      this.#imports.set(importer, imports);
      for (const { file } of imports) this.#imported.add(file);
    }
  }

  importsOf(file: CodeFile): { specifier: string; file: CodeFile }[] {
    return this.#imports.get(file) ?? [];
  }

  isImported(file: CodeFile): boolean {
    return this.#imported.has(file);
  }

  /** `starts`, and all that they import, directly or not, through files that pass `keep`. */
  reachedFrom(starts: Iterable<CodeFile>, keep: (file: CodeFile) => boolean = () => true): Set<CodeFile> {
    const reached = new Set(starts);
    for (const importer of reached) {
      for (const { file } of this.importsOf(importer)) if (keep(file)) reached.add(file);
    }
    return reached;
  }
}

/** The paths that a file may have had before a download added a suffix such as "-1". */
function originalPaths(file: CodeFile): [string, CodeFile][] {
  return namesOf(file.path).map((name) => [folderOf(file.path) + name, file]);
}
