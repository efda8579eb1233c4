import Module, { createRequire, register } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { isJson, isTypeScript } from "../../model/languages.js";
import type { LintMaterial } from "../../model/lint.js";
import { fingerprint } from "../../system/fingerprint.js";
import { packageOf } from "../../system/installed-packages.js";
import { compiledFile, PACKAGE_ROOT } from "../../system/package-root.js";
import { isRelative, resolveImport } from "../../system/resolve-import.js";
import { ts } from "../compiler.js";
import type { ServedConfig } from "./config-hooks.js";

const COMMONJS_PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];
const byKey = new Map<string, LintModules>();

/** What the stand-in for a CommonJS file calls. */
export function requireConfigFile(key: string, file: string): unknown {
  return byKey.get(key)?.requireFile(file);
}

/** Loads ESLint, its plugins and the course's configs. The course's own packages win over Shipshape's. */
export class LintModules {
  readonly #key: string;
  readonly #required: Map<string, { exports: unknown }> = new Map();
  #isServed: boolean = false;

  constructor(
    private readonly material: LintMaterial,
    private readonly packagesFrom: string,
  ) {
    this.#key = fingerprint([material.files, material.packages, packagesFrom]);
    byKey.set(this.#key, this);
    for (const home of [PACKAGE_ROOT, packagesFrom]) shareCompiler(home);
  }

  require(specifier: string): unknown {
    return createRequire(this.#homeOf(packageOf(specifier)))(specifier);
  }

  /** The default export of a config. */
  async importConfig(file: string): Promise<unknown> {
    if (!this.#isServed) {
      register(pathToFileURL(compiledFile("analysis/lint/config-hooks.js")), { data: this.#served() });
      this.#isServed = true;
    }
    return ((await import(this.#urlOf(file))) as { default?: unknown }).default;
  }

  requireFile(file: string): unknown {
    const known = this.#required.get(file);
    if (known) return known.exports;
    if (isJson(file)) return JSON.parse(this.#codeOf(file));
    const module = { exports: {} };
    this.#required.set(file, module);
    const require = (specifier: string): unknown => {
      if (!isRelative(specifier)) return this.require(specifier);
      const found = resolveImport(this.material.files, file, specifier);
      if (found === undefined) throw new Error(`It requires ${specifier}, which is no file of the course.`);
      return this.requireFile(found);
    };
    const filename = path.join(this.packagesFrom, file);
    const run = compileFunction(this.#codeOf(file), COMMONJS_PARAMETERS, { filename });
    run.call(module.exports, module.exports, require, module, filename, path.dirname(filename));
    return module.exports;
  }

  #homeOf(name: string): string {
    const folder = Object.hasOwn(this.material.packages, name) ? this.packagesFrom : PACKAGE_ROOT;
    return pathToFileURL(path.join(folder, "index.js")).href;
  }

  #urlOf(file: string): string {
    return `${pathToFileURL(path.join(this.packagesFrom, file)).href}?${this.#key}`;
  }

  #codeOf(file: string): string {
    const text = this.material.files[file] ?? "";
    const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.Preserve };
    return isTypeScript(file) ? ts.transpile(text, compilerOptions) : text;
  }

  #moduleOf(file: string): ServedConfig["modules"][string] {
    const source = this.#codeOf(file);
    if (isJson(file)) return { format: "json", source };
    if (ts.isExternalModule(ts.createSourceFile("config.js", source, ts.ScriptTarget.Latest)))
      return { format: "module", source };
    const [self, ...values] = [import.meta.url, this.#key, file].map((each) => JSON.stringify(each));
    const standIn = `import { requireConfigFile } from ${self}; export default requireConfigFile(${values.join()});`;
    return { format: "module", source: standIn };
  }

  #served(): ServedConfig {
    const { files, packages } = this.material;
    return {
      modules: Object.fromEntries(
        Object.keys(files).map((file) => [this.#urlOf(file), this.#moduleOf(file)]),
      ),
      homes: Object.fromEntries(Object.keys(packages).map((name) => [name, this.#homeOf(name)])),
      otherHome: this.#homeOf(""),
    };
  }
}

/**
 * Makes typescript-eslint use the compiler that is loaded already. Its rules are handed the analyst's program,
 * whose nodes another version of TypeScript would misread, and a second compiler would double the memory.
 */
function shareCompiler(home: string): void {
  const require = createRequire(path.join(home, "index.js"));
  let filename: string;
  try {
    filename = require.resolve("typescript");
  } catch {
    return;
  }
  require.cache[filename] ??= Object.assign(new Module(filename), { filename, loaded: true, exports: ts });
}
