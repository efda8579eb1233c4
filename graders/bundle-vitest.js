// Joins the hundred files that each worker of the fast runner would load from Vitest into two.
// `runner/fast/worker/bundled-vitest.ts` loads them.
import { createRequire, isBuiltin } from "node:module";
import path from "node:path";
import { build, normalizePath } from "vite";

const VITEST = path.dirname(createRequire(import.meta.url).resolve("vitest/package.json"));
const ENTRY = "\0entry";
/** Vitest imports these into the context of each run, in this order. */
const CONTEXT_FILES = ["./dist/spy.js", "./dist/workers/runVmTests.js", "./dist/index.js"];

/** With each `expect`, Vitest's `setState` defines all of its present fields again, unchanged. That takes a twentieth of a run. */
const NEEDLESS_COPY = "...Object.getOwnPropertyDescriptors(current),";

/** Notes each file's route: the imports that lead to it from Vitest's folder, wherever that is installed. */
function routing(routes, entryCode, isScript) {
  return {
    name: "routing",
    enforce: "pre",
    async resolveId(specifier, importer, { kind }) {
      if (specifier.endsWith(ENTRY)) return ENTRY;
      // What Vitest imports late, such as jsdom, is left out.
      if (isBuiltin(specifier) || kind === "dynamic-import") return { id: specifier, external: true };
      const from = importer === ENTRY ? path.join(VITEST, "package.json") : importer;
      const { id } = await this.resolve(specifier, from);
      if (!routes.has(id)) routes.set(id, [...(routes.get(importer) ?? []), specifier]);
      return { id, moduleSideEffects: true };
    },
    load: (id) => (id === ENTRY ? entryCode : undefined),
    transform(code, id) {
      const url = `urlOfBundled(${JSON.stringify(routes.get(id))})`;
      const placed = code.replaceAll("import.meta.url", url).replace(NEEDLESS_COPY, "");
      return isScript ? placed.replaceAll("await import(", `await importFrom(${url}, `) : placed;
    },
  };
}

function bundle(routes, entryCode, output, write = true) {
  return build({
    configFile: false,
    envDir: false,
    publicDir: false,
    logLevel: "error",
    plugins: [routing(routes, entryCode, output.format === "cjs")],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      write,
      outDir: "dist/bundles",
      emptyOutDir: false,
      target: "esnext",
      rolldownOptions: { input: ENTRY, output: { keepNames: true, ...output } },
    },
  });
}

function importsOf(files) {
  return files.map((file) => `import ${JSON.stringify(file)};`).join("\n");
}

function bundleWorker() {
  const banner = 'import { urlOfBundled } from "../runner/fast/worker/bundled-vitest.js";';
  return bundle(new Map(), importsOf(["./dist/workers/vmForks.js"]), { entryFileNames: "worker.js", banner });
}

/** It exports every file in it, so that a package which imports chai gets the same chai as Vitest. */
async function bundleContext() {
  const routes = new Map();
  await bundle(routes, importsOf(CONTEXT_FILES), {}, false);
  const files = [...routes].sort(([a], [b]) => (a < b ? -1 : 1));
  const rows = files.map(([id, route], index) => {
    const name = JSON.stringify(normalizePath(id).split("/node_modules/").at(-1));
    return `{ name: ${name}, route: ${JSON.stringify(route)}, namespace: file${index} }`;
  });
  const code = [
    importsOf(CONTEXT_FILES),
    ...files.map(([id], index) => `import * as file${index} from ${JSON.stringify(id)};`),
    `export const files = [${rows.join(",\n")}];`,
  ];
  await bundle(routes, code.join("\n"), { entryFileNames: "context.cjs", format: "cjs", strict: true });
}

export function bundleVitest() {
  return Promise.all([bundleWorker(), bundleContext()]);
}
