// Loads Vitest from the two files that the build makes of it, since most of a short run would go on loading a hundred.
import { readFileSync } from "node:fs";
import vm from "node:vm";

/** The imports that lead from Vitest's folder to one of its files, or to a file of a package that it uses. */
type Route = readonly string[];

interface BundledFile {
  /** Its path below `node_modules`. */
  name: string;
  route: Route;
  namespace: Record<string, unknown>;
}

/** Vitest's loader for the packages of one context. */
interface Executor {
  require(specifier: string): unknown;
  importModuleDynamically(specifier: string, importer: { identifier: string }): Promise<vm.Module>;
}

/** What Vitest has put in a context before it imports anything there. */
interface VitestContext {
  __vitest_vm_context__: { externalModulesExecutor: Executor };
}

const BUNDLES = new URL("../../../bundles/", import.meta.url);

let vitestUrl = "";
let script: vm.Script | undefined;
const filesByContext = new WeakMap<vm.Context, BundledFile[]>();

/** Where a bundled file is installed. The bundles call this in place of `import.meta.url`. */
export function urlOfBundled(route: Route): string {
  return route.reduce((parent, specifier) => import.meta.resolve(specifier, parent), vitestUrl);
}

/** Unlike a module, a script is compiled once for all contexts. Each still runs it anew, so they share no object. */
function contextScript(): vm.Script {
  if (script) return script;
  const code = readFileSync(new URL("context.cjs", BUNDLES), "utf8");
  // Stacks and coverage go by this name, and must leave the bundle out as they do Vitest's own files.
  const filename = new URL("dist/context.cjs", vitestUrl).href;
  const wrapped = `(function (exports, require, importFrom, urlOfBundled) {${code}\n})`;
  return (script = new vm.Script(wrapped, { filename }));
}

function filesIn(context: vm.Context): BundledFile[] {
  const known = filesByContext.get(context);
  if (known) return known;
  const executor = (context as VitestContext).__vitest_vm_context__.externalModulesExecutor;
  const exports: { files: BundledFile[] } = { files: [] };
  const run = contextScript().runInContext(context) as (...parameters: unknown[]) => void;
  const importFrom = async (identifier: string, specifier: string): Promise<object> =>
    (await executor.importModuleDynamically(specifier, { identifier })).namespace;
  run(exports, (specifier: string) => executor.require(specifier), importFrom, urlOfBundled);
  filesByContext.set(context, exports.files);
  return exports.files;
}

function bundledModule({ context, identifier = "" }: vm.SourceTextModuleOptions): vm.Module | undefined {
  const files = context ? filesIn(context) : [];
  // The name alone could also be that of another copy of the package.
  const file = files.find(
    ({ name, route }) => identifier.endsWith(name) && urlOfBundled(route) === identifier,
  );
  if (!file) return undefined;
  const names = Object.keys(file.namespace);
  const module: vm.SyntheticModule = new vm.SyntheticModule(
    names,
    () => names.forEach((name) => module.setExport(name, file.namespace[name])),
    { context, identifier },
  );
  return module;
}

/** Starts Vitest's worker. `folderUrl` is Vitest's folder, with a slash at its end. */
export async function startVitestWorker(folderUrl: string): Promise<void> {
  vitestUrl = folderUrl;
  // The worker keeps the constructor that it finds as it loads, and makes every module of a context with it.
  const { SourceTextModule } = vm;
  Reflect.set(vm, "SourceTextModule", function (code: string, options: vm.SourceTextModuleOptions) {
    return bundledModule(options) ?? new SourceTextModule(code, options);
  });
  await import(new URL("worker.js", BUNDLES).href);
  Reflect.set(vm, "SourceTextModule", SourceTextModule);
  // It is compiled now, while a spare worker has nothing else to do.
  contextScript();
}
