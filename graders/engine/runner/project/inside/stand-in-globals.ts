// A set-up file for a project with no framework of its own. It gives Vitest the globals of Jest and Mocha.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as TsMorph from "ts-morph";
import * as vitest from "vitest";

type Callable = (this: unknown, ...values: unknown[]) => unknown;
type Loader = (module: { _compile(code: string, file: string): void }, file: string) => void;

const require = createRequire(import.meta.url);
const { vi } = vitest;
const MODULE_SYNTAX = /^\s*(import\s*[\w{*"']|export\s)/m;

/** Mocha's `this`. Its time-outs give way to the runner's limits. */
const mochaContext: Record<string, unknown> = {
  ...Object.fromEntries(["timeout", "slow", "retries"].map((name) => [name, () => mochaContext])),
  skip: () => vitest.TestRunner.getCurrentTest()?.context.skip(),
};

/** `given` is the number of values that a row of a table hands to the function. One more parameter is `done`. */
function withDone(work: Callable, given: (values: unknown[]) => unknown[]): Callable {
  if (/^[^(]*\(\s*\{/.test(String(work)) && given([undefined]).length === 0) return work;
  // Vitest reads a function's parameters as the names of fixtures, so this one has none.
  return function () {
    // eslint-disable-next-line prefer-rest-params
    const values = given([...(arguments as Iterable<unknown>)]);
    if (work.length <= values.length) return work.apply(mochaContext, values);
    return new Promise<void>((resolve, reject) => {
      const done = (error?: Error): void => (error ? reject(error) : resolve());
      void Promise.resolve(work.call(mochaContext, ...values, Object.assign(done, { fail: reject }))).catch(
        reject,
      );
    });
  };
}

function adapted(declare: Callable, given: (values: unknown[]) => unknown[] = () => []): Callable {
  return new Proxy(declare, {
    apply(target, self, values: unknown[]) {
      const wrapped = values.map((each) =>
        typeof each === "function" ? withDone(each as Callable, given) : each,
      );
      Reflect.apply(target, self, wrapped);
      return mochaContext;
    },
    get(target, name) {
      const member = Reflect.get(target, name === "failing" ? "fails" : name) as Callable;
      if (name === "each")
        return (...table: unknown[]) => adapted(member.apply(target, table) as Callable, (row) => row);
      return /^(only|skip|concurrent|failing)$/.test(String(name)) ? adapted(member) : member;
    },
  });
}

/** Mocha's hooks may have a name before their function. */
function hook(declare: unknown): Callable {
  const declareAdapted = adapted(declare as Callable);
  return (...values) => declareAdapted(...values.filter((each) => typeof each !== "string"));
}

/** A suite may be named by a function, so only its body is bound. */
function suite(declare: typeof vitest.describe.only): Callable {
  return new Proxy(declare as unknown as Callable, {
    apply(target, self, [name, ...rest]: unknown[]) {
      const bound = rest.map((each) =>
        typeof each === "function" ? (each as Callable).bind(mochaContext) : each,
      );
      Reflect.apply(target, self, [name, ...bound]);
      return mochaContext;
    },
  });
}

const it = adapted(vitest.it as unknown as Callable) as Callable & Record<"skip" | "only", Callable>;
const [describe, xdescribe, fdescribe] = [vitest.describe, vitest.describe.skip, vitest.describe.only].map(
  suite,
);
const [beforeAll, afterAll] = [vitest.beforeAll, vitest.afterAll].map(hook);
const jest = {
  ...vi,
  setTimeout: () => jest,
  requireActual: createRequire(vitest.expect.getState().testPath ?? import.meta.url),
};

Object.assign(globalThis, {
  ...{ jest, it, test: it, specify: it, xit: it.skip, xtest: it.skip, xspecify: it.skip, fit: it.only },
  ...{ describe, context: describe, xdescribe, xcontext: xdescribe, fdescribe },
  ...{ beforeAll, before: beforeAll, afterAll, after: afterAll },
  ...{ beforeEach: hook(vitest.beforeEach), afterEach: hook(vitest.afterEach) },
});

// Vitest leaves `require` to Node, which takes neither TypeScript nor a file that mixes both module systems.
const loaders = require.extensions as unknown as Record<string, Loader>;
const loadAsNode = loaders[".js"];
for (const ending of [".js", ".jsx", ".ts", ".tsx", ".cts"]) {
  loaders[ending] = (module, file) => {
    if (/[\\/]node_modules[\\/]/.test(file) || !file.startsWith(process.cwd()))
      return loadAsNode?.(module, file);
    const text = readFileSync(file, "utf8");
    if (ending === ".js" && !MODULE_SYNTAX.test(text)) return module._compile(text, file);
    const { ts } = require("ts-morph") as typeof TsMorph;
    const { ModuleKind, ScriptTarget, JsxEmit } = ts;
    const compilerOptions = {
      module: ModuleKind.CommonJS,
      target: ScriptTarget.ES2022,
      jsx: JsxEmit.ReactJSX,
    };
    module._compile(ts.transpileModule(text, { fileName: file, compilerOptions }).outputText, file);
  };
}
