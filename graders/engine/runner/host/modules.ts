import { createHash } from "node:crypto";
import path from "node:path";
import { SOURCE_FOLDER, type Files } from "../../model/files.js";
import type { Tree } from "../protocol.js";
import type { Source } from "./compile.js";

export interface Module extends Omit<Source, "text"> {
  tree: string;
  /** Undefined for a file that is imported but not there. */
  text: string | undefined;
  role: "source" | "test" | "instructor";
  /** What each relative import meant when the module was compiled. */
  imports: Map<string, string>;
  isUnloadable?: boolean;
}

const EXTENSIONS = [".ts", ".mts", ".js", ".mjs", ".json"];

function resolveIn(files: Files, importer: string, specifier: string): { file: string; exists: boolean } {
  const target = path.posix.join(path.posix.dirname(importer), specifier).replace(/\/$/, "");
  const asTypeScript = target.replace(/\.(m?)js$/, ".$1ts");
  const candidates = [
    asTypeScript,
    target,
    ...["", "/index"].flatMap((index) => EXTENSIONS.map((end) => target + index + end)),
  ];
  const found = candidates.find((candidate) => Object.hasOwn(files, candidate));
  return {
    file: found ?? (/\.(m?ts|json)$/.test(asTypeScript) ? asTypeScript : `${target}.ts`),
    exists: found !== undefined,
  };
}

/**
 * The files of the present submission, as modules that exist only in memory. An id is a hash of the
 * file's place: no character of a student's file name reaches Vite, and tests stay compiled between submissions.
 */
export class Modules {
  readonly #known: Map<string, Module> = new Map();
  #trees: Record<string, Tree> = {};

  constructor(private readonly folder: string) {}

  get trees(): Readonly<Record<string, Tree>> {
    return this.#trees;
  }

  get(id: string | undefined): Module | undefined {
    return id === undefined ? undefined : this.#known.get(id);
  }

  at(tree: string, file: string): Module {
    const id = `${this.folder}/${createHash("sha256").update(`${tree}\n${file}`).digest("hex").slice(0, 20)}.js`;
    const module = this.#known.get(id) ?? this.#describe(id, tree, file);
    this.#known.set(id, module);
    return module;
  }

  resolve(importer: Module, specifier: string): { file: string; exists: boolean } {
    const target = resolveIn(this.#trees[importer.tree]?.files ?? {}, importer.file, specifier);
    importer.imports.set(specifier, JSON.stringify(target));
    return target;
  }

  /** Takes on a submission's trees, and gives the ids of the modules that must be compiled again. */
  replace(trees: Record<string, Tree>): string[] {
    this.#trees = trees;
    const stale = [...this.#known.values()].filter((module) => this.#hasChanged(module));
    for (const { id, tree, file } of stale) this.#known.set(id, this.#describe(id, tree, file));
    return stale.map(({ id }) => id);
  }

  #hasChanged({ id, tree, file, text, faults, imports }: Module): boolean {
    const now = this.#describe(id, tree, file);
    const files = this.#trees[tree]?.files ?? {};
    const importsMoved = [...imports].some(
      ([specifier, was]) => JSON.stringify(resolveIn(files, file, specifier)) !== was,
    );
    return now.text !== text || importsMoved || JSON.stringify(now.faults) !== JSON.stringify(faults);
  }

  #describe(id: string, tree: string, file: string): Module {
    const { files = {}, testsBy, faults = [] } = this.#trees[tree] ?? {};
    return {
      id,
      tree,
      file,
      text: Object.hasOwn(files, file) ? files[file] : undefined,
      role: file.startsWith(SOURCE_FOLDER) ? "source" : testsBy === "instructor" ? "instructor" : "test",
      faults: faults.map((fault, index) => ({ ...fault, index })).filter((fault) => fault.file === file),
      imports: new Map(),
    };
  }
}
