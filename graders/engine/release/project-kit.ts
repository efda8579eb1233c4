// What a kit holds when its assignment was imported: the whole project, and Shipshape beside it.
import { LOCK_FILE, PACKAGE_FILE, type PackageFile } from "../course/packages.js";
import type { PublicMaterial } from "../model/material.js";
import { dependenciesOf } from "../model/package-file.js";
import { pinned } from "../system/installed-packages.js";
import { KIT_FOLDER } from "../system/kit-record.js";
import { readProjectFolder } from "../system/project-files.js";
import { jsonFile, type Bundle } from "./bundle.js";
import type { TemplateChoice } from "./template-files.js";

/** The project has its own settings for these, or none, and Shipshape's would change how it runs. */
const FOR_STANDARD_LAYOUT = ["vitest.config.js", ".npmrc"];
const STANDARD_PLACES = /Your code goes in[^]*?to read: /;
const PROJECT_PLACES =
  "Your code goes in the files that have a TODO, and in any new ones that they import.\nThe tests and settings are there to read: ";

export function projectTemplateFiles(folder: string): TemplateChoice {
  const files = readProjectFolder(folder, (name) => ![PACKAGE_FILE, LOCK_FILE].includes(name));
  return { files, leftOut: [], deadLinks: [] };
}

/** The scaffold as it suits a project, whose own files win over it. The lines of both .gitignore files count. */
export function projectScaffold(scaffold: Bundle, template: Bundle): { scaffold: Bundle; over: Bundle } {
  const kept = Object.entries(scaffold).filter(([name]) => !FOR_STANDARD_LAYOUT.includes(name));
  const howTo = String(scaffold["HOW-TO.md"])
    .replace(STANDARD_PLACES, PROJECT_PLACES)
    .replace("in plain Vitest, as your editor does.  ", "with the project's own command.        ");
  return {
    scaffold: {
      ...Object.fromEntries(kept),
      "HOW-TO.md": Buffer.from(howTo),
      // The launcher is an ES module, whatever the project's files are.
      [`${KIT_FOLDER}/${PACKAGE_FILE}`]: jsonFile({ type: "module" }),
    },
    over: {
      ".gitignore": Buffer.from([template[".gitignore"], scaffold[".gitignore"]].filter(Boolean).join("\n")),
    },
  };
}

/** The project's package.json, with every package at the version that grades. `scripts` are the kit's own. */
export function projectPackageFile(
  own: PackageFile,
  { assignment, packagesFrom, lint }: PublicMaterial,
  scripts: Record<string, string>,
): PackageFile {
  const packages = dependenciesOf(own);
  // Such a project's own script names a framework that nothing installs.
  const usesStandIn = assignment.project?.framework === "vitest" && !("vitest" in packages);
  const test = (usesStandIn ? undefined : own.scripts?.test) ?? scripts.check ?? "";
  // Scripts that npm runs by itself may need a Git repository, or a solution that compiles.
  const kept = Object.entries(own.scripts ?? {}).filter(
    ([name]) => !/^(prepare|prepublish|(pre|post)?install|(pre|post)(check|watch|pack))$/.test(name),
  );
  return {
    ...own,
    type: own.type,
    scripts: { ...Object.fromEntries(kept), ...scripts, test },
    dependencies: { ...lint?.packages, ...pinned(packages, packagesFrom) },
    devDependencies: undefined,
  };
}
