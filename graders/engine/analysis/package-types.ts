import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import path from "node:path";
import type { FileSystemHost, ResolutionHost } from "ts-morph";
import { InputError } from "../model/errors.js";
import { isTypeScript } from "../model/languages.js";
import { packageOf, readPackageInfo } from "../system/installed-packages.js";
import { ts } from "./compiler.js";

/** Intake takes no folder whose name starts with a dot, so no submission has a file here. */
const MIRROR = "/.packages/";

/**
 * The project's only way to the disk. It copies the types of allowed packages into the project's memory,
 * and resolves every other import within that memory.
 */
export class PackageTypes {
  /** Maps each path in memory to the file on disk that it was copied from. */
  readonly #origins: Map<string, string> = new Map();
  /** Whether a package with no types is left for the compiler's settings to judge. */
  protected readonly takesUntyped: boolean = false;
  readonly #entry: string;
  readonly #diskOptions: ts.CompilerOptions;

  constructor(
    protected readonly allowed: { imports: readonly string[]; types: readonly string[]; from: string },
    protected readonly options: ts.CompilerOptions,
    private readonly memory: FileSystemHost,
  ) {
    this.#entry = path.resolve(allowed.from, "index.ts").replaceAll("\\", "/");
    // These name places in memory, which must not be looked for on the disk.
    this.#diskOptions = {
      ...options,
      baseUrl: undefined,
      paths: undefined,
      rootDirs: undefined,
      configFilePath: undefined,
    };
  }

  /** The declaration files that every submission is checked with. Throws an `InputError` if one is missing. */
  roots(): string[] {
    return [
      ...this.#typePackages().map((name) => this.typesOf(name) ?? this.#refuseTypes(name)),
      ...this.allowed.imports.filter((name) => !isBuiltin(name)).flatMap((name) => this.#rootsOf(name)),
    ];
  }

  resolutionHost(inMemory: ts.ModuleResolutionHost): ResolutionHost {
    return {
      resolveModuleNames: (names, file) =>
        names.map((name) => {
          const origin = this.#origins.get(file);
          if (origin !== undefined) return this.moduleOf(name, origin);
          const own = ts.resolveModuleName(name, file, this.options, inMemory).resolvedModule;
          return own ?? (this.isAllowed(name) ? this.moduleOf(name) : undefined);
        }),
      resolveTypeReferenceDirectives: (references, file) =>
        references.map((reference) => {
          const name = typeof reference === "string" ? reference : reference.fileName;
          const isAllowed = this.#typePackages().includes(name) || this.isAllowed(name);
          const origin = this.#origins.get(file) ?? (isAllowed ? this.#entry : undefined);
          const resolvedFileName = origin && this.typesOf(name, origin);
          return resolvedFileName ? { primary: true, resolvedFileName } : undefined;
        }),
    };
  }

  #typePackages(): string[] {
    return [...this.allowed.types, ...(this.allowed.imports.some(isBuiltin) ? ["node"] : [])];
  }

  protected isAllowed(specifier: string): boolean {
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
    const resolved = this.moduleOf(specifier);
    return [resolved?.resolvedFileName ?? this.#refuseTypes(name.replace(/^@(.*)\//, "$1__"))];
  }

  #refuseTypes(name: string): never {
    throw new InputError(
      `The assignment needs the types for "${name}", but they are not installed. Run "npm install --save-dev @types/${name}" in ${this.allowed.from}.`,
    );
  }

  protected moduleOf(name: string, origin: string = this.#entry): ts.ResolvedModuleFull | undefined {
    const { resolvedModule } = ts.resolveModuleName(name, origin, this.#diskOptions, ts.sys);
    if (!resolvedModule) return undefined;
    const { resolvedFileName, extension } = resolvedModule;
    if (!isTypeScript(resolvedFileName)) {
      const untyped = {
        resolvedFileName: `${MIRROR}node_modules/${name}/index.js`,
        extension: ts.Extension.Js,
      };
      return this.takesUntyped ? { ...untyped, isExternalLibraryImport: true } : undefined;
    }
    return { resolvedFileName: this.#mirror(resolvedFileName), extension, isExternalLibraryImport: true };
  }

  protected typesOf(name: string, origin: string = this.#entry): string | undefined {
    const host = { ...ts.sys, getCurrentDirectory: () => path.dirname(this.#entry) };
    const file = ts.resolveTypeReferenceDirective(name, origin, this.#diskOptions, host)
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

/** An imported project may use every package that it has installed. One that is missing is not refused. */
export class InstalledTypes extends PackageTypes {
  protected override readonly takesUntyped: boolean = true;

  constructor(from: string, options: ts.CompilerOptions, memory: FileSystemHost) {
    const folder = path.join(from, "node_modules", "@types");
    const types = options.types ?? (existsSync(folder) ? readdirSync(folder) : []);
    super({ imports: [], types: types.filter(isPackageName), from }, options, memory);
  }

  /** The packages that the source is likely to import are parsed once, and not for each submission. */
  override roots(): string[] {
    const { from, types } = this.allowed;
    const { dependencies = {} } = existsSync(path.join(from, "package.json")) ? readPackageInfo(from) : {};
    const jsxRuntime = `${this.options.jsxImportSource ?? "react"}/jsx-runtime`;
    const modules = [...Object.keys(dependencies), jsxRuntime].filter((name) => name !== "typescript");
    return [
      ...types.flatMap((name) => this.typesOf(name) ?? []),
      ...modules.flatMap((name) => this.moduleOf(name)?.resolvedFileName ?? []).filter(isTypeScript),
    ];
  }

  protected override isAllowed(specifier: string): boolean {
    return isPackageName(specifier);
  }
}

/** Any other specifier could lead out of node_modules. */
function isPackageName(specifier: string): boolean {
  return /^[@\w][^:\\]*$/.test(specifier) && !specifier.split("/").includes("..");
}
