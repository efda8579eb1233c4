import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { InputError } from "../model/errors.js";
import type { Files } from "../model/files.js";
import { PACKAGE_ROOT } from "../system/package-root.js";

/** Files on their way to a folder or an archive, by relative path with forward slashes. */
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

/** In an order that is the same on every system. */
export function sortedEntries<Value>(record: Record<string, Value>): [string, Value][] {
  return Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The file `name` in `root`, or all below it but dot files and clutter. Nothing if it is absent. */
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
  const folder = path.join(PACKAGE_ROOT, "graders", name);
  if (!existsSync(folder)) {
    throw new InputError(
      "This is a student's copy of Shipshape. Run the command with the course's own copy.",
    );
  }
  return renamed(readBundle(folder), (file) => file.replace(/^_/, "."));
}
