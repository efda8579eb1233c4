import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { InputError } from "../model/errors.js";
import type { Files } from "../model/files.js";
import { IS_STUDENT_COPY, PACKAGE_ROOT, STAFF_COMMAND_REFUSAL } from "../system/package-root.js";

/** Files to be written to a folder or an archive, by relative path with forward slashes. */
export type Bundle = Record<string, Buffer>;

const CLUTTER = /^(\..*|node_modules|Thumbs\.db|desktop\.ini|.*~)$/;

export function jsonFile(data: unknown): Buffer {
  return Buffer.from(`${JSON.stringify(data, null, 2)}\n`);
}

export function bundleOf(files: Files): Bundle {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]));
}

export function renamed(bundle: Bundle, rename: (name: string) => string): Bundle {
  return Object.fromEntries(Object.entries(bundle).map(([name, content]) => [rename(name), content]));
}

/** Sorts by key, in an order that is the same on every system. */
export function sortedEntries<Value>(record: Record<string, Value>): [string, Value][] {
  return Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Lists the file `name`, or every file in that folder except dot files and clutter. A missing name gives none. */
export function listFiles(root: string, name: string = ""): string[] {
  const stats = statSync(path.join(root, name), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() ? [name] : [];
  return readdirSync(path.join(root, name))
    .filter((entry) => !CLUTTER.test(entry))
    .sort()
    .flatMap((entry) => listFiles(root, path.posix.join(name, entry)));
}

export function readBundle(root: string, names: readonly string[] = listFiles(root)): Bundle {
  return Object.fromEntries(names.map((name) => [name, readFileSync(path.join(root, name))]));
}

/** One of the folders that Shipshape copies from. npm drops some dot files, so "_" stands for a leading ".". */
export function shippedFolder(name: string): Bundle {
  if (IS_STUDENT_COPY) throw new InputError(STAFF_COMMAND_REFUSAL);
  const folder = path.join(PACKAGE_ROOT, "graders", name);
  return renamed(readBundle(folder), (file) => file.replace(/^_/, "."));
}
