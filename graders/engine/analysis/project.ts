import type { SourceFile, ts } from "ts-morph";
import { compilerFiles } from "../model/compiler-files.js";
import { isSourcePath, sourceOf, type Files } from "../model/files.js";
import type { InspectionSetting } from "../model/inspection.js";
import { isDeclarationFile, isJavaScript, isTypeScript } from "../model/languages.js";
import type { Material } from "../model/material.js";
import { readCompilerSettings } from "./compiler-settings.js";
import { InMemoryFileSystemHost, Project } from "./compiler.js";
import { importedOptions, type Languages } from "./imported-settings.js";
import { InstalledTypes, PackageTypes } from "./package-types.js";
import { setSourcePaths } from "./source-files.js";

/** All that decides how code is compiled, besides the code. */
export interface ProjectSettings {
  typeSettings: Files;
  allowedImports: readonly string[];
  packagesFrom: string;
  /** Set for an imported project. */
  imported?: Languages;
}

/** The material that is needed to analyse the reference without a submission. */
export type ReferenceMaterial = Pick<
  Material,
  "assignment" | "reference" | "typeSettings" | "packagesFrom" | "projectFiles"
>;

const DEFAULT_SETTINGS: ProjectSettings = { typeSettings: {}, allowedImports: [], packagesFrom: "." };

export function settingsOf(material: InspectionSetting | ReferenceMaterial): ProjectSettings {
  const { assignment, packagesFrom } = material;
  const source = sourceOf("reference" in material ? material.reference : material.template);
  const paths = Object.keys(source).filter((path) => !isDeclarationFile(path));
  return {
    typeSettings: compilerFiles(material),
    allowedImports: assignment.allow.imports,
    packagesFrom,
    imported: assignment.project && {
      hasTypeScript: paths.some(isTypeScript),
      hasJavaScript: paths.some(isJavaScript),
    },
  };
}

function compilerOf(
  { typeSettings, allowedImports, packagesFrom: from, imported }: ProjectSettings,
  memory: InMemoryFileSystemHost,
): { options: ts.CompilerOptions; packages: PackageTypes } {
  if (!imported) {
    const { options, types } = readCompilerSettings(typeSettings);
    return { options, packages: new PackageTypes({ imports: allowedImports, types, from }, options, memory) };
  }
  const options = importedOptions(typeSettings, from, imported);
  const isChecked = imported.hasTypeScript || options.checkJs === true;
  const packages = isChecked
    ? new InstalledTypes(from, options, memory)
    : new PackageTypes({ imports: [], types: [], from }, options, memory);
  return { options: { ...options, types: [] }, packages };
}

/** An in-memory project that parses the libraries once and is reused for each submission. */
class WarmProject {
  /** If not, it reads nothing from the disk, and can serve any course that has the same settings. */
  readonly usesPackages: boolean;
  readonly #memory: InMemoryFileSystemHost = new InMemoryFileSystemHost();
  readonly #project: Project;
  readonly #libraries: Set<SourceFile>;
  #written: string[] = [];

  constructor(private readonly settings: ProjectSettings) {
    const { typeSettings, imported } = settings;
    const { options, packages } = compilerOf(settings, this.#memory);
    this.#project = new Project({
      fileSystem: this.#memory,
      compilerOptions: options,
      resolutionHost: (inMemory) => packages.resolutionHost(inMemory),
    });
    // With no file at all, the compiler would not load its libraries.
    for (const [path, text] of Object.entries({ "empty.d.ts": "", ...typeSettings })) {
      if (isDeclarationFile(path)) this.#project.createSourceFile(`/${path}`, text);
      else if (imported) this.#memory.writeFileSync(`/${path}`, text);
    }
    const roots = packages.roots();
    for (const root of roots) this.#project.addSourceFileAtPath(root);
    this.usesPackages = imported !== undefined || roots.length > 0;
    this.#libraries = new Set(this.#loadedFiles());
  }

  open(files: Files): Project {
    this.#clear();
    const { imported, typeSettings } = this.settings;
    const entries = Object.entries(files).filter(([path]) => !Object.hasOwn(typeSettings, path));
    const readsJavaScript = imported && this.#project.getCompilerOptions().allowJs;
    for (const [path, text] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) {
      if (isTypeScript(path) || (readsJavaScript && isJavaScript(path)))
        this.#project.createSourceFile(`/${path}`, text);
      // The compiler loads these when they are imported. A package.json would redirect imports.
      else if (!`/${path}`.endsWith("/package.json")) this.#write(`/${path}`, text);
    }
    setSourcePaths(this.#project, entries.map(([path]) => path).filter(isSourcePath));
    return this.#project;
  }

  #write(path: string, text: string): void {
    this.#memory.writeFileSync(path, text);
    this.#written.push(path);
  }

  /** Removes the last submission's files, and any library that only it referred to. */
  #clear(): void {
    for (const file of this.#loadedFiles()) if (!this.#libraries.has(file)) file.forget();
    for (const path of this.#written) this.#memory.deleteSync(path);
    this.#written = [];
  }

  #loadedFiles(): SourceFile[] {
    const loaded = this.#project.getProgram().compilerObject.getSourceFiles();
    return loaded.flatMap(({ fileName }) => this.#project.getSourceFile(fileName) ?? []);
  }
}

let warm: { key: string; packagesFrom: string; project: WarmProject } | undefined;

/** A project that holds `files` at its root, `/`. It is the same object each time, and earlier nodes are forgotten. */
export function openProject(files: Files, settings: ProjectSettings = DEFAULT_SETTINGS): Project {
  const { packagesFrom, ...rest } = settings;
  const key = JSON.stringify(rest);
  if (warm?.key !== key || (warm.project.usesPackages && warm.packagesFrom !== packagesFrom))
    warm = { key, packagesFrom, project: new WarmProject(settings) };
  return warm.project.open(files);
}

/** The next project reads its packages' types from the disk again. */
export function forgetPackages(): void {
  if (warm?.project.usesPackages) warm = undefined;
}
