import fc from "fast-check";
import { ts } from "ts-morph";
import { expect, it } from "vitest";
import { LANGUAGES } from "../model/languages.js";
import { resolveImport } from "./resolve-import.js";

const filesOf = (paths: string[]) => Object.fromEntries(paths.map((path) => [path, ""]));

it.each([
  ["./a.js", ["src/a.tsx", "src/a.js"], "src/a.tsx"],
  ["./a.cjs", ["src/a.ts", "src/a.cts"], "src/a.cts"],
  ["./a.js", ["src/a.cts", "src/a.mts"], undefined],
  ["./a.js", ["src/a.d.ts", "src/a.js"], "src/a.js"],
  ["./a.mjs", ["src/a.d.mts"], "src/a.d.mts"],
  ["./a", ["src/a.d.ts"], "src/a.d.ts"],
  ["./a.d.ts", ["src/a.ts", "src/a.d.ts"], "src/a.d.ts"],
  ["./a", ["src/a.mts"], "src/a.mts"],
  ["./a", ["src/a.json"], "src/a.json"],
  ["./a.txt", ["src/a.txt"], "src/a.txt"],
  ["..", ["index.ts"], "index.ts"],
  ["./A", ["src/a.ts"], undefined],
  ["a", ["src/a.ts"], undefined],
  ["../constructor", [], undefined],
])("resolves %s among %j", (specifier, paths, expected) => {
  expect(resolveImport(filesOf(paths), "src/main.ts", specifier)).toBe(expected);
});

it("finds the same code as TypeScript, wherever TypeScript finds any", () => {
  const endings = LANGUAGES.map(({ ending }) => ending);
  const paths = ["src/a", "src/a/index", "src/index", "src"].flatMap((stem) =>
    endings.map((end) => stem + end),
  );
  const specifiers = ["./a", "./a/", ".", "../src", "./a/index", ...endings.map((end) => `./a${end}`)];
  const options = { moduleResolution: ts.ModuleResolutionKind.Bundler, resolveJsonModule: true };
  const property = fc.property(fc.subarray(paths), fc.constantFrom(...specifiers), (present, specifier) => {
    const host = { fileExists: (path: string) => present.includes(path.slice(1)), readFile: () => undefined };
    const { resolvedModule } = ts.resolveModuleName(specifier, "/src/main.ts", options, host);
    fc.pre(resolvedModule !== undefined);
    expect(`/${resolveImport(filesOf(present), "src/main.ts", specifier)}`).toBe(
      resolvedModule?.resolvedFileName,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
