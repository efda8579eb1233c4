import { createHash } from "node:crypto";
import { LOCK_FILE, PACKAGE_FILE, readPackageFile, type PackageFile } from "../course/packages.js";
import { InputError } from "../model/errors.js";
import type { PublicMaterial } from "../model/material.js";
import { PACKAGE_ROOT } from "../system/package-root.js";
import { jsonFile, sortedEntries, type Bundle } from "./bundle.js";
import type { EnginePackage } from "./engine-package.js";
import {
  installedVersion,
  packageOf,
  typesPackageOf,
  type Dependencies,
} from "../system/installed-packages.js";
import { lockedPackages } from "./locked-packages.js";

// What an editor and a plain `npx vitest` look for in the project itself.
const TEST_TOOLS = ["@vitest/coverage-v8", "vite", "vitest"];

/** The packages that students may import, their types and those that lint, at the versions that the course grades with. */
export async function allowedPackages({
  assignment,
  packagesFrom,
  lint,
}: PublicMaterial): Promise<Dependencies> {
  const course = await readPackageFile(packagesFrom);
  const sources = { ...course.devDependencies, ...course.dependencies };
  const allowed: Dependencies = { ...lint?.packages };
  for (const name of assignment.allow.imports.map(packageOf)) {
    const types = typesPackageOf(name);
    const typesVersion = installedVersion(types, packagesFrom);
    if (typesVersion !== undefined) allowed[types] = typesVersion;
    if (name === "node") continue;
    const version = installedVersion(name, packagesFrom);
    if (version === undefined) {
      throw new InputError(
        `"${assignment.id}" allows ${name}, which is not installed. Run "npm install ${name}" in ${packagesFrom}.`,
      );
    }
    // The kit installs by name and version, which would fetch an unrelated package from the registry.
    if (/[:/]/.test(sources[name] ?? "")) {
      throw new InputError(
        `The course gets ${name} from ${sources[name]}, so others cannot install it by name. Use a published version, or make it a given file.`,
      );
    }
    allowed[name] = version;
  }
  return allowed;
}

export interface NpmProject {
  /** The project's own keys, such as `name` and `scripts`. */
  packageFile: PackageFile;
  engine: EnginePackage;
  /** Where the engine's tarball goes. */
  engineFolder: string;
  /** The folder whose installed packages give the versions of the project's own dependencies. */
  packagesFrom: string;
  /** Shipshape's packages go in a folder of their own, where the project may need other versions of them. */
  keepsApart?: boolean;
}

/** `package.json`, Shipshape's tarball, and a lock file that repeats the versions in use here. */
export function npmProject({
  packageFile,
  engine,
  engineFolder,
  packagesFrom,
  keepsApart,
}: NpmProject): Bundle {
  const { version, engines, bin, dependencies: engineNeeds = {} } = engine.info;
  const tarball = `${engineFolder}/${engine.fileName}`;
  const resolved = `file:${tarball}`;
  const tools = Object.entries(engineNeeds).filter(([name]) => !keepsApart && TEST_TOOLS.includes(name));
  const enginePlace = keepsApart ? "node_modules/shipshape/" : "";
  const enginePackages = Object.entries(lockedPackages(Object.keys(engineNeeds), PACKAGE_ROOT));
  const dependencies = Object.fromEntries(
    sortedEntries({ ...packageFile.dependencies, ...Object.fromEntries(tools), shipshape: resolved }),
  );
  const integrity = `sha512-${createHash("sha512").update(engine.tarball).digest("base64")}`;
  const packages = {
    "": { name: packageFile.name, dependencies, engines },
    ...lockedPackages(Object.keys(packageFile.dependencies ?? {}), packagesFrom),
    ...Object.fromEntries(enginePackages.map(([place, entry]) => [enginePlace + place, entry])),
    "node_modules/shipshape": { version, resolved, integrity, dependencies: engineNeeds, bin, engines },
  };
  return {
    [tarball]: engine.tarball,
    [PACKAGE_FILE]: jsonFile({
      name: packageFile.name,
      private: true,
      type: "module",
      engines,
      ...packageFile,
      dependencies,
    }),
    [LOCK_FILE]: jsonFile({
      name: packageFile.name,
      lockfileVersion: 3,
      requires: true,
      packages: Object.fromEntries(sortedEntries(packages)),
    }),
  };
}
