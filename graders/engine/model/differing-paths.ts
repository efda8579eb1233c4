import type { Files } from "./files.js";

/** The paths whose text differs, or that only one side has, in order. */
export function differingPaths(one: Files, other: Files): string[] {
  return Object.keys({ ...one, ...other })
    .filter((path) => one[path] !== other[path])
    .sort();
}
