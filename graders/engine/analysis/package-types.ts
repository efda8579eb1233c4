import { existsSync, readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import path from "node:path";
import { ts, type FileSystemHost, type ResolutionHost } from "ts-morph";
import { InputError } from "../model/errors.js";
import { isTypeScript } from "../model/languages.js";
import { packageOf } from "../system/installed-packages.js";

const MIRROR = "/packages/";

/**
 * The project's only way to the disk. It copies the types of allowed packages into the project's memory,
 * and resolves every other import within that memory.
 */
export class PackageTypes {
  /** Maps each path in memory to the file on disk that it was copied from. */
  readonly #origins: Map<string, string> = new Map();
  readonly #entry: string;

  constructor(
    private readonly allowed: { imports: readonly string[]; types: readonly string[]; from: string },
    private readonly options: ts.CompilerOptions,
    private readonly memory: FileSystemHost,
  ) {
    this.#entry = path.resolve(allowed.from, "index.ts").replaceAll("\\", "/");
  }

  /** The declaration files that every submission is checked with. Throws an `InputError` if one is missing. */
  roots(): string[] {
    return [
      ...this.#typePackages().map((name) => this.#typesOf(name, this.#entry) ?? this.#refuseTypes(name)),
      ...this.allowed.imports.filter((name) => !isBuiltin(name)).flatMap((name) => this.#rootsOf(name)),
    ];
  }

  resolutionHost(inMemory: ts.ModuleResolutionHost): ResolutionHost {
    return {
      resolveModuleNames: (names, file) =>
        names.map((name) => {
          const origin = this.#origins.get(file) ?? (this.#isAllowed(name) ? this.#entry : undefined);
          if (origin !== undefined) return this.#moduleOf(name, origin);
          return ts.resolveModuleName(name, file, this.options, inMemory).resolvedModule;
        }),
      resolveTypeReferenceDirectives: (references, file) =>
        references.map((reference) => {
          const name = typeof reference === "string" ? reference : reference.fileName;
          const isAllowed = this.#typePackages().includes(name) || this.#isAllowed(name);
          const origin = this.#origins.get(file) ?? (isAllowed ? this.#entry : undefined);
          const resolvedFileName = origin && this.#typesOf(name, origin);
          return resolvedFileName ? { primary: true, resolvedFileName } : undefined;
        }),
    };
  }

  #typePackages(): string[] {
    return [...this.allowed.types, ...(this.allowed.imports.some(isBuiltin) ? ["node"] : [])];
  }

  #isAllowed(specifier: string): boolean {
    if (specifier.split(/[\\/]/).includes("..")) return false;
    return this.allowed.imports.some((name) => `${specifier}/`.startsWith(`${name}/`));
  }

  #rootsOf(specifier: string): string[] {
    const name = packageOf(specifier);
    const folders = createRequire(this.#entry).resolve.paths(name) ?? [];
    if (!folders.some((folder) => existsSync(path.join(folder, name, "package.json")))) {
      throw new InputError(
        `The assignment allows the package "${name}", but it is not installed. Run "npm install ${name}" in ${this.allowed.from}.`,
      );
    }
    const resolved = this.#moduleOf(specifier, this.#entry);
    return [resolved?.resolvedFileName ?? this.#refuseTypes(name.replace(/^@(.*)\//, "$1__"))];
  }

  #refuseTypes(name: string): never {
    throw new InputError(
      `The assignment needs the types for "${name}", but they are not installed. Run "npm install --save-dev @types/${name}" in ${this.allowed.from}.`,
    );
  }

  #moduleOf(name: string, origin: string): ts.ResolvedModuleFull | undefined {
    const { resolvedModule } = ts.resolveModuleName(name, origin, this.options, ts.sys);
    if (!resolvedModule || !isTypeScript(resolvedModule.resolvedFileName)) return undefined;
    const { resolvedFileName, extension } = resolvedModule;
    return { resolvedFileName: this.#mirror(resolvedFileName), extension, isExternalLibraryImport: true };
  }

  #typesOf(name: string, origin: string): string | undefined {
    const host = { ...ts.sys, getCurrentDirectory: () => path.dirname(this.#entry) };
    const file = ts.resolveTypeReferenceDirective(name, origin, this.options, host)
      .resolvedTypeReferenceDirective?.resolvedFileName;
    return file && this.#mirror(file);
  }

  #mirror(file: string): string {
    const copy = path.posix.join(MIRROR, file.replaceAll("\\", "/").replace(":", ""));
    if (this.#origins.has(copy) || !existsSync(file)) return copy;
    const text = readFileSync(file, "utf8");
    this.#origins.set(copy, file);
    this.memory.writeFileSync(copy, text);
    for (const { fileName } of ts.preProcessFile(text, false).referencedFiles) {
      this.#mirror(path.resolve(path.dirname(file), fileName).replaceAll("\\", "/"));
    }
    return copy;
  }
}
