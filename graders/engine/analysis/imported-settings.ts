// An imported project's tsconfig.json was written for its own compiler and tools. Whatever cannot be used is left out.
import path from "node:path";
import type { Files } from "../model/files.js";
import { installedVersion } from "../system/installed-packages.js";
import { ts } from "./compiler.js";

/** The languages of an imported project's source. */
export interface Languages {
  hasTypeScript: boolean;
  hasJavaScript: boolean;
}

const { ModuleKind, ScriptTarget } = ts;

const CONFIG_FOR_TOOLS = /node|test|spec|jest|e2e|cypress|eslint/i;
/** This compiler turned `strict` on by default, and stopped loading every package in `@types`. */
const FIRST_STRICT_VERSION = 6;

function readConfig(file: string, files: Files, packagesFrom: string): ts.ParsedCommandLine {
  const readFile = (name: string): string | undefined =>
    name.startsWith("/node_modules/") ? ts.sys.readFile(path.join(packagesFrom, name)) : files[name.slice(1)];
  const host: ts.ParseConfigHost = {
    useCaseSensitiveFileNames: true,
    readDirectory: () => [],
    fileExists: (name) => readFile(name) !== undefined,
    readFile,
  };
  const config: unknown = ts.parseConfigFileTextToJson(file, readFile(file) ?? "{}").config;
  return ts.parseJsonConfigFileContent(config ?? {}, host, path.posix.dirname(file), undefined, file);
}

/** The options for the source. A tsconfig.json such as Vite's has none, and only refers to other files. */
function ownOptions(files: Files, packagesFrom: string): ts.CompilerOptions {
  const others = Object.keys(files).filter((name) => /^tsconfig[^/]*\.json$/.test(name));
  const name = ["tsconfig.json", "jsconfig.json", ...others.sort()].find((each) => each in files);
  if (name === undefined) return {};
  const root = readConfig(`/${name}`, files, packagesFrom);
  const { files: listed, include } = root.raw as { files?: unknown[]; include?: unknown[] };
  const holdsNoFiles = (listed ?? include) !== undefined && !listed?.length && !include?.length;
  const referred = (root.projectReferences ?? []).map(ts.resolveProjectReferencePath);
  const forSource = referred.find((file) => !CONFIG_FOR_TOOLS.test(file)) ?? referred[0];
  return holdsNoFiles && forSource ? readConfig(forSource, files, packagesFrom).options : root.options;
}

/** The compiler options for an imported project. Without `types`, every installed package of types is meant. */
export function importedOptions(
  files: Files,
  packagesFrom: string,
  { hasTypeScript, hasJavaScript }: Languages,
): ts.CompilerOptions {
  const own = ownOptions(files, packagesFrom);
  const version = Number.parseInt(installedVersion("typescript", packagesFrom) ?? "0");
  const hasNewDefaults = version >= FIRST_STRICT_VERSION && "tsconfig.json" in files;
  const isNodeModule = (own.module ?? 0) >= ModuleKind.Node16 && own.module !== ModuleKind.Preserve;
  const hasNoTypes = !hasTypeScript && !own.checkJs;
  const forcesModules = isNodeModule || !("tsconfig.json" in files);
  return {
    strict: hasNewDefaults,
    noUncheckedSideEffectImports: hasNewDefaults,
    jsx: ts.JsxEmit.Preserve,
    checkJs: false,
    ...(forcesModules && { moduleDetection: ts.ModuleDetectionKind.Force }),
    ...own,
    // The project's tests decide whether an import works, so every way to write one is taken here.
    module: ModuleKind.Preserve,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    allowImportingTsExtensions: true,
    resolveJsonModule: true,
    // Packages of types bring newer libraries with them, so an old target rarely means an old library.
    target: (own.target ?? 0) > ScriptTarget.ES5 ? own.target : ScriptTarget.ESNext,
    allowJs: hasJavaScript || own.allowJs === true || own.checkJs === true,
    maxNodeModuleJsDepth: 0,
    types: own.types?.includes("*") ? undefined : own.types,
    ...(hasNoTypes && { lib: ["lib.esnext.d.ts"], types: [] }),
    typeRoots: undefined,
    composite: false,
    declaration: false,
    isolatedDeclarations: false,
    libReplacement: false,
    noCheck: false,
    noEmit: true,
  };
}
