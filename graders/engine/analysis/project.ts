import { InMemoryFileSystemHost, Project, type SourceFile } from "ts-morph";
import type { Files } from "../model/files.js";
import type { InspectionSetting } from "../model/inspection.js";
import { isTypeScript } from "../model/languages.js";
import type { Material } from "../model/material.js";
import { readCompilerSettings } from "./compiler-settings.js";
import { PackageTypes } from "./package-types.js";

/** All that decides how code is compiled, besides the code. */
export interface ProjectSettings {
  typeSettings: Files;
  allowedImports: readonly string[];
  packagesFrom: string;
}

/** The material that is needed to analyse the reference without a submission. */
export type ReferenceMaterial = Pick<Material, "assignment" | "reference" | "typeSettings" | "packagesFrom">;

const DEFAULT_SETTINGS: ProjectSettings = { typeSettings: {}, allowedImports: [], packagesFrom: "." };

export function settingsOf(
  material: Pick<InspectionSetting, "assignment" | "typeSettings" | "packagesFrom">,
): ProjectSettings {
  const { assignment, typeSettings, packagesFrom } = material;
  return { typeSettings, allowedImports: assignment.allow.imports, packagesFrom };
}

/** An in-memory project that parses the libraries once and is reused for each submission. */
class WarmProject {
  readonly #memory: InMemoryFileSystemHost = new InMemoryFileSystemHost();
  readonly #project: Project;
  readonly #libraries: Set<SourceFile>;
  #written: string[] = [];

  constructor({ typeSettings, allowedImports, packagesFrom }: ProjectSettings) {
    const { options, types } = readCompilerSettings(typeSettings);
    const allowed = { imports: allowedImports, types, from: packagesFrom };
    const packages = new PackageTypes(allowed, options, this.#memory);
    this.#project = new Project({
      fileSystem: this.#memory,
      compilerOptions: options,
      resolutionHost: (inMemory) => packages.resolutionHost(inMemory),
    });
    // With no file at all, the compiler would not load its libraries.
    for (const [path, text] of Object.entries({ "empty.d.ts": "", ...typeSettings })) {
      if (isTypeScript(path)) this.#project.createSourceFile(`/${path}`, text);
    }
    for (const root of packages.roots()) this.#project.addSourceFileAtPath(root);
    this.#libraries = new Set(this.#loadedFiles());
  }

  open(files: Files): Project {
    this.#clear();
    for (const [path, text] of Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1))) {
      if (isTypeScript(path)) this.#project.createSourceFile(`/${path}`, text);
      // The compiler loads these when they are imported. A package.json would redirect imports.
      else if (!path.endsWith("/package.json")) this.#write(`/${path}`, text);
    }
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

let warm: { key: string; project: WarmProject } | undefined;

/** A project that holds `files` at `/src/…`. It is the same object each time, and earlier nodes are forgotten. */
export function openProject(files: Files, settings: ProjectSettings = DEFAULT_SETTINGS): Project {
  const key = JSON.stringify(settings);
  if (warm?.key !== key) warm = { key, project: new WarmProject(settings) };
  return warm.project.open(files);
}
