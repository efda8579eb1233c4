import path from "node:path";
import { ts } from "ts-morph";
import { expect, it } from "vitest";
import { LINT_PACKAGES } from "../model/lint.js";
import { packageOf, readPackageInfo } from "../system/installed-packages.js";
import { PACKAGE_ROOT } from "../system/package-root.js";
import { engineDependencies, packEngine } from "./engine-package.js";
import { npmProject } from "./npm-project.js";

const LAZY_FOR_STAFF = /^dist\/(cli\/commands\/(?!(check|pack|grade)\.js$)|grading\/pipeline\.js)/;
const ONLY_FOR_LINT = /^dist\/analysis\/lint\//;
const STAFF_PROCESS = /(gradescope-main|fingerprinter-process|publish-process)\.js$/;

const kit = await packEngine("kit");
const { files: engine } = await packEngine("autograder");
// A module that held only types compiles to an empty export.
const modules = Object.keys(engine).filter(
  (name) => name.endsWith(".js") && !/^(\/\/.*\n)*export \{\};\s*$/.test(engine[name].toString()),
);

function importsOf(file: string, { lazy } = { lazy: true }) {
  const code = engine[file]?.toString() ?? "";
  return ts
    .preProcessFile(lazy ? code : code.replaceAll("import(", "skip("), true, true)
    .importedFiles.map(({ fileName }) =>
      fileName.startsWith(".") ? path.posix.join(file, "..", fileName) : packageOf(fileName),
    );
}

// A module that nothing imports is the start of a process. Staff's commands and stages are imported lazily.
const imported = new Set(modules.flatMap((file) => importsOf(file)));
const usedByStudents = new Set(modules.filter((file) => !imported.has(file) && !STAFF_PROCESS.test(file)));
for (const file of usedByStudents)
  for (const each of importsOf(file, { lazy: !LAZY_FOR_STAFF.test(file) }))
    if (!ONLY_FOR_LINT.test(file) || !LINT_PACKAGES.includes(each)) usedByStudents.add(each);

const all = Object.keys(readPackageInfo(PACKAGE_ROOT).dependencies!);
const inKit = Object.keys(kit.info.dependencies!);

it("gives a kit every package that a student's commands import", () => {
  expect(all.filter((name) => usedByStudents.has(name) && !inKit.includes(name))).toEqual([]);
});

it("gives a kit no package that only staff use", () => {
  const extra = inKit.filter((name) => imported.has(name) && !usedByStudents.has(name));
  expect(extra, "Add these to STAFF_ONLY in engine-package.ts").toEqual([]);
  const project = npmProject({ packageFile: {}, engine: kit, engineFolder: ".", packagesFrom: PACKAGE_ROOT });
  expect(project["package-lock.json"]!.toString()).not.toMatch(/node_modules\/(parse5|marked|luxon)"/);
});

it("packs the probes that the project runner preloads, which are CommonJS", () => {
  expect(Object.keys(kit.files)).toContain("dist/runner/project/inside/work-probe.cjs");
});

it.each(["kit", "autograder"] as const)("gives the %s ESLint only if its assignment lints", (extent) => {
  const [plain, linting] = [false, true].map((lints) => Object.keys(engineDependencies(extent, { lints })));
  expect(linting.filter((name) => !plain.includes(name))).toEqual(LINT_PACKAGES);
});

it("keeps every package in the whole copy, and in an autograder that lints", () => {
  expect(Object.keys(engineDependencies("whole"))).toEqual(all);
  expect(Object.keys(engineDependencies("autograder", { lints: true }))).toEqual(all);
});

it("gives a kit every module that a student's commands import, and none of the gradebook or the marking app", () => {
  expect(modules.filter((name) => usedByStudents.has(name) && !(name in kit.files))).toEqual([]);
  expect(Object.keys(kit.files).filter((name) => /^dist\/(gradebook|review)\//.test(name))).toEqual([]);
});
