import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isSourcePath, type Files } from "../../../model/files.js";
import { classify, isDeclarationFile, isJavaScript, spellingsOf } from "../../../model/languages.js";
import { fingerprint } from "../../../system/fingerprint.js";
import { resolveImport } from "../../../system/resolve-import.js";
import type { Tree } from "../../runner.js";
import type { Source } from "./compile.js";

export interface Target {
  file: string;
  exists: boolean;
}

export interface Module extends Omit<Source, "text"> {
  tree: string;
  /** Undefined for a file that is imported but not there. */
  text: string | undefined;
  role: "source" | "test" | "instructor";
  /** What each relative import meant when the module was compiled. */
  imports: Map<string, Target>;
  isUnloadable?: boolean;
  /** Set once a failure has pointed into it, so that it is compiled with a source map. */
  isInFailure?: boolean;
}

function resolveIn(files: Files, importer: string, specifier: string): Target {
  const found = resolveImport(files, importer, specifier);
  // A declaration file has no code to run, so it counts only where the import names it.
  if (found !== undefined && (!isDeclarationFile(found) || /\.d(\.\w+)?$/.test(specifier)))
    return { file: found, exists: true };
  const target = path.posix.join(path.posix.dirname(importer), specifier).replace(/\/$/, "");
  const named = isJavaScript(target) ? spellingsOf(target)[0] : classify(target) && target;
  return { file: named ?? `${target}.ts`, exists: false };
}

/**
 * The files of the present submission, as modules that exist only in memory. An id is a hash of the
 * tree and path, so no character of a student's file name reaches Vite, and tests stay compiled between submissions.
 */
export class Modules {
  readonly #known: Map<string, Module> = new Map();
  readonly #ids: Map<string, string> = new Map();
  readonly #paths: Map<string, string> = new Map();
  #trees: Record<string, Tree> = {};

  constructor(private readonly folder: string) {}

  get trees(): Readonly<Record<string, Tree>> {
    return this.#trees;
  }

  get(id: string | undefined): Module | undefined {
    return id === undefined ? undefined : this.#known.get(id);
  }

  at(tree: string, file: string): Module {
    const place = JSON.stringify([tree, file]);
    const id = this.#ids.get(place) ?? `${this.folder}/${fingerprint(place)}.js`;
    this.#ids.set(place, id);
    const module = this.#known.get(id) ?? this.#describe(id, tree, file);
    this.#known.set(id, module);
    return module;
  }

  resolve(importer: Module, specifier: string): Target {
    const target = resolveIn(this.#trees[importer.tree]?.files ?? {}, importer.file, specifier);
    importer.imports.set(specifier, target);
    return target;
  }

  /** Switches to a request's trees, and returns the ids of their modules that must be compiled again. */
  replace(trees: Record<string, Tree>): string[] {
    this.#trees = trees;
    // An import can mean another file only if the tree's paths have changed, which between students they seldom do.
    const moved = new Set<string>();
    for (const [tree, { files }] of Object.entries(trees)) {
      const paths = Object.keys(files).sort().join("\n");
      if (this.#paths.get(tree) !== paths) moved.add(tree);
      this.#paths.set(tree, paths);
    }
    const stale = [...this.#known.values()].filter(
      (module) =>
        module.tree in trees &&
        (this.#hasChanged(module) || (moved.has(module.tree) && this.#importsOthers(module))),
    );
    for (const { id, tree, file } of stale) this.#known.set(id, this.#describe(id, tree, file));
    return stale.map(({ id }) => id);
  }

  #hasChanged({ id, tree, file, text, mutants }: Module): boolean {
    const now = this.#describe(id, tree, file);
    return now.text !== text || !isDeepStrictEqual(now.mutants, mutants);
  }

  #importsOthers({ tree, file, imports }: Module): boolean {
    const files = this.#trees[tree]?.files ?? {};
    return [...imports].some(
      ([specifier, was]) => !isDeepStrictEqual(resolveIn(files, file, specifier), was),
    );
  }

  #describe(id: string, tree: string, file: string): Module {
    const { files = {}, testsBy, mutants = [] } = this.#trees[tree] ?? {};
    return {
      id,
      tree,
      file,
      text: Object.hasOwn(files, file) ? files[file] : undefined,
      role: isSourcePath(file) ? "source" : testsBy === "instructor" ? "instructor" : "test",
      mutants: mutants
        .map((mutant, index) => ({ ...mutant, index }))
        .filter((mutant) => mutant.file === file),
      imports: new Map(),
    };
  }
}
