// Loads the source of one tree, and exchanges what its modules export.
import { vi } from "vitest";

export type Namespace = Record<string, unknown>;
/** By file. */
export type Modules = Record<string, Namespace>;
export type Importer = (id: string) => Promise<unknown>;

/** Loads the modules afresh, while those loaded before go on working. One that fails to load exports nothing. */
export async function loadModules(ids: Record<string, string>, importer: Importer): Promise<Modules> {
  vi.resetModules();
  const modules: Modules = {};
  for (const [file, id] of Object.entries(ids))
    modules[file] = (await importer(id).catch(() => ({}))) as Namespace;
  return modules;
}

/** Compiled code looks an import up at each use, so this reaches every importer. Gives a function that undoes it. */
export function replaceExports(namespace: Namespace, replacements: Namespace): () => void {
  const originals = Object.getOwnPropertyDescriptors(namespace);
  for (const [name, value] of Object.entries(replacements))
    if (name in originals) Object.defineProperty(namespace, name, { value, configurable: true });
  return () => void Object.defineProperties(namespace, originals);
}
