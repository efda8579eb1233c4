import { readFileSync } from "node:fs";
import path from "node:path";
import { findUpward } from "./package-root.js";

export type Dependencies = Record<string, string>;

/** The keys that matter here of a `package.json`, or of an entry in a lock file. */
export interface PackageInfo {
  name?: string;
  version?: string;
  files?: string[];
  engines?: Record<string, string>;
  bin?: Record<string, string>;
  dependencies?: Dependencies;
  [key: string]: unknown;
}

export function readPackageInfo(folder: string): PackageInfo {
  return JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8")) as PackageInfo;
}

/** `@scope/name` from `@scope/name/part`. For a `node:` module, `node`, which names its types. */
export function packageOf(specifier: string): string {
  return /^(@[^/]+\/)?[^/:]+/.exec(specifier)?.[0] ?? specifier;
}

export function typesPackageOf(name: string): string {
  return `@types/${name.replace(/^@(.+)\//, "$1__")}`;
}

/** The version of the package that code in `folder` would import. */
export function installedVersion(name: string, folder: string): string | undefined {
  const inside = path.join("node_modules", name);
  const owner = findUpward(folder, path.join(inside, "package.json"));
  return owner === undefined ? undefined : readPackageInfo(path.join(owner, inside)).version;
}

/** Each range narrowed to the version that `folder` has installed, where it has one. */
export function pinned(dependencies: Dependencies, folder: string): Dependencies {
  return Object.fromEntries(
    Object.entries(dependencies).map(([name, range]) => [name, installedVersion(name, folder) ?? range]),
  );
}
