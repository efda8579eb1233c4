import { readFileSync } from "node:fs";
import path from "node:path";
import { LOCK_FILE } from "../course/packages.js";
import { findUpward } from "../system/package-root.js";
import { installedVersion, type Dependencies, type PackageInfo } from "../system/installed-packages.js";

interface LockEntry extends PackageInfo {
  resolved?: string;
  optionalDependencies?: Dependencies;
  peerDependencies?: Dependencies;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

/** Keyed by where each package is installed, such as `node_modules/a/node_modules/b`. */
export type LockedPackages = Record<string, LockEntry>;

// These keys describe the instructor's project, not the package, and `resolved` may name a private mirror.
const LOCAL_KEYS = ["dev", "devOptional", "peer", "resolved"];

function readLock(root: string): LockedPackages {
  try {
    const lock = JSON.parse(readFileSync(path.join(root, LOCK_FILE), "utf8")) as {
      packages?: LockedPackages;
    };
    return lock.packages ?? {};
  } catch {
    // npm, too, goes on without a lock file that it cannot read.
    return {};
  }
}

/** Where the package at `from` finds `name`, by Node's rule. */
function placeOf(name: string, from: string, lock: LockedPackages): string | undefined {
  const place = path.posix.join(from, "node_modules", name);
  if (place in lock) return place;
  return from === "" ? undefined : placeOf(name, path.posix.dirname(from).replace(/^\.$/, ""), lock);
}

function needsOf(entry: LockEntry): string[] {
  const peers = Object.keys(entry.peerDependencies ?? {});
  return [
    ...Object.keys({ ...entry.dependencies, ...entry.optionalDependencies }),
    ...peers.filter((name) => !entry.peerDependenciesMeta?.[name]?.optional),
  ];
}

/**
 * The packages that `folder` has installed under these names, with all that they need on any system.
 * Without a lock file that agrees with what is installed there are none, and npm works them out.
 */
export function lockedPackages(names: readonly string[], folder: string): LockedPackages {
  const root = findUpward(folder, LOCK_FILE);
  if (root === undefined) return {};
  const lock = readLock(root);
  const locked: LockedPackages = {};
  const add = (place: string | undefined): void => {
    if (!place?.startsWith("node_modules/") || place in locked) return;
    const entry = lock[place];
    if (!entry || entry.link) return;
    locked[place] = Object.fromEntries(Object.entries(entry).filter(([key]) => !LOCAL_KEYS.includes(key)));
    for (const name of needsOf(entry)) add(placeOf(name, place, lock));
  };
  for (const name of names) {
    const place = placeOf(name, path.relative(root, folder).replaceAll(path.sep, "/"), lock);
    if (place && lock[place]?.version === installedVersion(name, folder)) add(place);
  }
  return locked;
}
