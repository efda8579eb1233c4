import { isTestFile } from "../../model/files.js";
import type { PublicMaterial } from "../../model/material.js";
import { Hold } from "../hold.js";
import { endsInPath, fold, folderOf, isConfig, isInFolder, namesOf, stemOf } from "../names.js";
import type { CodeFile } from "./code-files.js";
import { ImportGraph } from "./import-graph.js";
import type { Site } from "./sites.js";

export function twoVersions(target: string, a: CodeFile, b: CodeFile): Hold {
  const both = a.path === b.path ? `Two files called ${a.path}` : `${a.path} and ${b.path}`;
  const versions = `${both} are different versions of ${target}. Keep only the one that should be graded.`;
  return new Hold(a.fault ?? b.fault ?? versions);
}

/** Records which file is graded under which path, as the files are placed one by one. */
export class Layout {
  /** The files to grade, by their graded paths. */
  readonly graded: Map<string, CodeFile> = new Map();
  /** Each file's graded path. A dropped copy has that of the kept file, so that imports of it can be fixed. */
  readonly destinations: Map<CodeFile, string> = new Map();
  readonly graph: ImportGraph;
  readonly #paths: Set<string>;
  readonly #importedStems: Set<string>;

  constructor(
    readonly site: Site,
    readonly files: readonly CodeFile[],
    readonly material: PublicMaterial,
  ) {
    this.graph = new ImportGraph(files, site.isLoose);
    this.#paths = new Set(files.map(({ path }) => fold(path)));
    const imports = files.flatMap((file) => this.graph.importsOf(file));
    this.#importedStems = new Set(imports.map(({ specifier }) => stemOf(specifier)));
  }

  get unplaced(): CodeFile[] {
    return this.files.filter((file) => !this.destinations.has(file));
  }

  /** The path as the student would write it. */
  belowRoot({ path }: CodeFile): string {
    return path.startsWith(this.site.root) ? path.slice(this.site.root.length) : path;
  }

  /** Grades `file` as `target`. A second file for one target must be an equal copy. */
  put(file: CodeFile, target: string): void {
    const there = this.graded.get(target);
    if (there && there.text !== file.text) throw twoVersions(target, there, file);
    if (!there) this.graded.set(target, file);
    this.destinations.set(file, target);
  }

  /** Leaves `file` out in favour of whatever is graded as `target`. */
  drop(file: CodeFile, target: string): void {
    this.destinations.set(file, target);
  }

  isUntouched(file: CodeFile, target: string): boolean {
    return file.text.trim() === this.material.template[target]?.trim();
  }

  /** Whether the file is named as a copy of another in its folder, as `Queue (1).ts` is of `Queue.ts`. */
  isSecondCopy({ path }: CodeFile): boolean {
    return namesOf(path)
      .slice(1)
      .some((name) => this.#paths.has(fold(folderOf(path) + name)));
  }

  /** A helper's path below `folder`, or else its name. A copy's suffix is removed unless an import has it. */
  helperPath(file: CodeFile, folder: string): string {
    const [own = "", ...plainer] = namesOf(file.path);
    const name = this.isSecondCopy(file)
      ? own
      : [own, ...plainer].find((name) => this.#importedStems.has(stemOf(name)));
    return (isInFolder(file.path, folder) ? folderOf(file.path).slice(folder.length) : "") + (name ?? own);
  }

  /** Settings, and files that came with the template outside src/ and tests/own/. The instructor's are used. */
  isInstructors(file: CodeFile): boolean {
    return isConfig(file.path) || this.handedOutAs(file) !== undefined;
  }

  /** The instructor's text of a pre-test, a compiler setting or a page's script, edited or not. */
  handedOutAs({ path, text }: CodeFile): string | undefined {
    const { preTests, typeSettings, otherFiles, template } = this.material;
    const handedOut = Object.entries({ ...otherFiles, ...typeSettings, ...preTests });
    const isNamed = (paths: string[]): boolean =>
      namesOf(path).some((name) => paths.some((other) => endsInPath(other, name)));
    const found =
      handedOut.find(([other]) => fold(this.site.root + other) === fold(path)) ??
      handedOut.find(([, original]) => original === text) ??
      handedOut.find(([other]) => isTestFile(other) && isNamed([other]) && !isNamed(Object.keys(template)));
    return found?.[1];
  }
}
