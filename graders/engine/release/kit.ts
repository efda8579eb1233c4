import { readFileSync } from "node:fs";
import path from "node:path";
import { KIT_FILE, storedKit, type Kit } from "../course/kit.js";
import { PACKAGE_FILE, readPackageFile, type PackageFile } from "../course/packages.js";
import type { PublicMaterial } from "../model/material.js";
import { filterFiles } from "../model/files.js";
import { dependenciesOf } from "../model/package-file.js";
import { KIT_FOLDER } from "../system/kit-record.js";
import { PACKAGE_ROOT } from "../system/package-root.js";
import { jsonFile, shippedFolder, type Bundle } from "./bundle.js";
import { packEngine } from "./engine-package.js";
import { pinned } from "../system/installed-packages.js";
import type { KitSources } from "./leaks/refuse-leaks.js";
import { allowedPackages, npmProject } from "./npm-project.js";
import { projectPackageFile, projectScaffold, projectTemplateFiles } from "./project-kit.js";
import { chooseTemplateFiles } from "./template-files.js";

const LAUNCHER = `${KIT_FOLDER}/run.js`;
const SCRIPTS: Readonly<Record<string, string>> = {
  check: `node ${LAUNCHER} check`,
  watch: `node ${LAUNCHER} check --watch`,
  pack: `node ${LAUNCHER} pack`,
  test: "vitest run",
};

/** A copy of `bin/shipshape.js` that checks Node's version and then runs the kit's `start.js`. */
function launcher(): Buffer {
  const command = readFileSync(path.join(PACKAGE_ROOT, "bin", "shipshape.js"), "utf8");
  return Buffer.from(command.replace('"../dist/cli/main.js"', '"./start.js"'));
}

async function standardPackageFile(own: PackageFile, material: PublicMaterial): Promise<PackageFile> {
  return {
    scripts: { ...own.scripts, ...SCRIPTS },
    dependencies: {
      ...pinned(dependenciesOf(own), material.packagesFrom),
      ...(await allowedPackages(material)),
    },
  };
}

export interface BuiltKit {
  files: Bundle;
  sources: KitSources;
  warnings: string[];
}

/** Builds every file of a student's folder. It is given nothing secret, only the template and the public material. */
export async function buildKit(kit: Kit, templateFolder: string): Promise<BuiltKit> {
  const engine = await packEngine("kit", { lints: kit.material.lint !== undefined });
  const shipped = { ...shippedFolder("scaffold/kit"), [LAUNCHER]: launcher() };
  const { assignment, packagesFrom } = kit.material;
  const isImported = assignment.project !== undefined;
  const template = (isImported ? projectTemplateFiles : chooseTemplateFiles)(templateFolder);
  const { scaffold, over } = isImported
    ? projectScaffold(shipped, template.files)
    : { scaffold: shipped, over: {} };
  const own = await readPackageFile(templateFolder);
  const { scripts = {} } = own;
  const packageFile = {
    ...(isImported
      ? projectPackageFile(own, kit.material, SCRIPTS)
      : await standardPackageFile(own, kit.material)),
    name: `${assignment.id.toLowerCase()}-kit`,
  };
  const otherFiles = filterFiles(kit.material.otherFiles ?? {}, (name) => name in template.files);
  const files: Bundle = {
    ...scaffold,
    ...template.files,
    ...over,
    ...npmProject({ packageFile, engine, engineFolder: KIT_FOLDER, packagesFrom, keepsApart: isImported }),
    [KIT_FILE]: jsonFile(storedKit({ ...kit, material: { ...kit.material, otherFiles } })),
  };
  const warnings = [
    ...template.leftOut.map(
      (name) => `The template's ${name} is left out, since nothing in the kit links to it.`,
    ),
    ...template.deadLinks
      .filter(({ target }) => !(target in files))
      .map(({ from, target }) => `${from} refers to ${target}, which students will not have.`),
    ...Object.keys(SCRIPTS)
      .filter((name) => name in scripts && !(isImported && name === "test"))
      .map((name) => `The template's script "${name}" is replaced by the kit's. Rename it to keep it.`),
  ];
  const sources = {
    kit,
    template: { ...template.files, [PACKAGE_FILE]: jsonFile(scripts) },
    shipped: { ...scaffold, ...engine.files },
  };
  return { files, sources, warnings };
}
