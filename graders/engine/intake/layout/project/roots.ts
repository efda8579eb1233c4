// Finds the top folder of an imported project in a submission, from the names of the files alone.
import { classify } from "../../../model/languages.js";
import type { PublicMaterial } from "../../../model/material.js";
import { Hold } from "../../hold.js";
import { LIMITS } from "../../limits.js";
import { byDepth, endsInPath, fold, folderOf, namesOf } from "../../names.js";
import { expectedAs, expectedSources, type Site } from "../sites.js";

const TOOL_FOLDER = /^(dist|build|out|coverage)\//i;

/** Equal for the spellings of one module, such as `App.js` and `App.jsx`. */
export function moduleOf(path: string): string {
  const folded = fold(path);
  const kind = classify(folded);
  return kind && kind.role !== "types" && kind.language.syntax !== "json" ? `${kind.stem}.*` : folded;
}

/** Whether a path below the project's top is in a folder that a build or a coverage run writes. */
export function isBuilt(path: string, { template }: PublicMaterial): boolean {
  const folder = TOOL_FOLDER.exec(path)?.[0];
  return folder !== undefined && !Object.keys(template).some((other) => fold(other).startsWith(fold(folder)));
}

/** Each folder below which an expected file is in its place, with the number of such files. */
function candidateRoots(paths: readonly string[], material: PublicMaterial): Map<string, number> {
  const expected = expectedSources(material).map(moduleOf);
  const found = new Map<string, Set<string>>();
  for (const path of paths) {
    const spellings = namesOf(path).map((name) => moduleOf(`/${folderOf(path)}${name}`));
    for (const target of expected.filter((each) => spellings.some((other) => other.endsWith(`/${each}`)))) {
      const parts = path.split("/").slice(0, -target.split("/").length);
      const root = parts.map((part) => `${part}/`).join("");
      found.set(root, (found.get(root) ?? new Set<string>()).add(target));
    }
  }
  return new Map([...found].sort(([a], [b]) => byDepth(a, b)).map(([root, { size }]) => [root, size]));
}

export interface Roots {
  /** Equally likely, shallowest first. */
  sites: Site[];
  /** Less likely folders, such as a backup. */
  others: string[];
}

export function findRoots(paths: readonly string[], material: PublicMaterial): Roots {
  const counts = candidateRoots(paths, material);
  const packages = paths.filter((path) => endsInPath(path, "package.json")).map(folderOf);
  if (counts.size + packages.length > LIMITS.codeFiles)
    throw new Hold(
      `The submission is over the limit of ${LIMITS.codeFiles} files of code. Hand in only the work.`,
    );
  const tops = [...counts.keys(), ...packages];
  const isOutput = (path: string): boolean =>
    tops.some((top) => path.startsWith(top) && isBuilt(path.slice(top.length), material));
  const roots = [...counts.keys()].filter((root) => !isOutput(root));
  const withPackage = roots.filter((root) => packages.includes(root));
  const most = Math.max(...roots.map((root) => counts.get(root) ?? 0));
  const likely = withPackage.length > 0 ? withPackage : roots.filter((root) => counts.get(root) === most);
  const outermost = likely.filter(
    (root) => !likely.some((other) => other !== root && root.startsWith(other)),
  );
  const expected = expectedSources(material);
  const lostFolders = (root: string): boolean =>
    expected.some((path) => path.includes("/")) && paths.every((path) => folderOf(path) === root);
  if (outermost.length > 0) {
    const sites = outermost.map((root) => ({ home: root, root, isLoose: lostFolders(root) }));
    return { sites, others: roots.filter((root) => !outermost.includes(root)) };
  }
  const named = paths.filter((path) => expectedAs({ path }, expected) !== undefined && !isOutput(path));
  const root = named.sort(byDepth).map(folderOf)[0];
  return { sites: root === undefined ? [] : [{ home: root, root, isLoose: true }], others: [] };
}
