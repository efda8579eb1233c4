import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { required } from "../criteria/kinds.js";
import { InputError } from "../model/errors.js";
import type { Files } from "../model/files.js";
import { isScript, LANGUAGES } from "../model/languages.js";
import { configPathOf, LINT_PACKAGES, packageOfPlugin, pluginOf, type LintMaterial } from "../model/lint.js";
import type { Assignment } from "../model/rubric.js";
import { bareImports, relativeImports } from "../system/find-imports.js";
import { installedVersion, packageOf } from "../system/installed-packages.js";
import { PACKAGE_ROOT } from "../system/package-root.js";
import { readText } from "../system/read-files.js";

/** These work only with the ESLint that they were installed beside. */
const TIED_TO_ESLINT = /^(eslint|@eslint\/js|typescript-eslint|@typescript-eslint\/.*)$/;
/** Earlier versions of ESLint read another kind of config. */
const OLDEST_ESLINT = 9;

async function readWithImports(root: string, configs: readonly string[]): Promise<Files> {
  const isFile = (name: string): boolean =>
    !name.startsWith("../") && statSync(path.join(root, name), { throwIfNoEntry: false })?.isFile() === true;
  const files: Record<string, string> = {};
  const names = new Set(configs);
  for (const name of names) {
    files[name] = await readText(path.join(root, name), "an ESLint config");
    for (const { specifier } of relativeImports(files[name], false)) {
      const target = path.posix.join(name, "..", specifier);
      const found = [target, ...LANGUAGES.map(({ ending }) => target + ending)].find(isFile);
      if (found !== undefined) names.add(found);
    }
  }
  return files;
}

function ownPackages(names: readonly string[], packagesFrom: string): LintMaterial["packages"] {
  const eslint = installedVersion("eslint", packagesFrom);
  const isTooOld = eslint !== undefined && parseInt(eslint) < OLDEST_ESLINT;
  const isOtherEslint = eslint !== installedVersion("eslint", PACKAGE_ROOT);
  const entries = names.flatMap((name) => {
    const version = installedVersion(name, packagesFrom);
    const isTied = TIED_TO_ESLINT.test(name);
    const isBrought =
      (LINT_PACKAGES.includes(name) || isTied) && version === installedVersion(name, PACKAGE_ROOT);
    const isOurs = isTied ? isTooOld || (isBrought && !isOtherEslint) : isBrought;
    return version === undefined || isOurs ? [] : [[name, version] as const];
  });
  return Object.fromEntries(entries);
}

/** Undefined for an assignment that does not lint. */
export async function readLintMaterial(
  root: string,
  assignment: Assignment,
  packagesFrom: string,
): Promise<LintMaterial | undefined> {
  const requests = [...required(assignment, "lint")];
  if (requests.length === 0) return undefined;
  const configs = requests.flatMap(([id, { config, rules }]) => {
    if (config === undefined && rules === undefined)
      throw new InputError(`The criterion "${id}" in rubric.json needs "rules" or "config". Add one.`);
    if (config === undefined) return [];
    const name = configPathOf(assignment.id, config);
    const names = `The criterion "${id}" names the ESLint config ${path.join(root, name)}, which`;
    if (!existsSync(path.join(root, name)))
      throw new InputError(`${names} is missing. Put it there, or correct "config" in rubric.json.`);
    if (!isScript(name))
      throw new InputError(`${names} is no script. Write a flat config, such as eslint.config.js.`);
    return name;
  });
  const files = await readWithImports(root, configs);
  const imported = Object.values(files).flatMap((text) => bareImports(text, false));
  const plugins = requests.flatMap(([, { rules = {} }]) =>
    Object.keys(rules).flatMap((id) => pluginOf(id) ?? []),
  );
  const names = ["eslint", "typescript-eslint", ...imported.map(packageOf), ...plugins.map(packageOfPlugin)];
  return { files, packages: ownPackages(names, packagesFrom) };
}
