import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";

/** Finds modules as the project's own code does. */
export function projectRequire(root: string): NodeJS.Require {
  return createRequire(path.join(root, "package.json"));
}

export function importFile<Module>(file: string): Promise<Module> {
  return import(pathToFileURL(file).href) as Promise<Module>;
}

/** Undefined if the project does not have the package. */
export async function importPackage<Module>(root: string, name: string): Promise<Module | undefined> {
  try {
    const module = await importFile<Module & { default?: Module }>(projectRequire(root).resolve(name));
    return module.default ?? module;
  } catch {
    return undefined;
  }
}
