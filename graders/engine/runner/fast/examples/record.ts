// Prepares the run of a test file in which its calls into the reference are recorded.
import type { Recording } from "../../../model/trace.js";
import { assertionCount } from "../context/assertion-count.js";
import { runtime } from "../context/runtime.js";
import type { EntryIds, RecordTask } from "../protocol.js";
import { loadModules, replaceExports, type Importer } from "./modules.js";
import { Recorder } from "./recorder.js";
import { isCollection, isObject } from "./values.js";

/** A numeric enum also maps each number back to its name, which is left out. */
function enumMembers(value: unknown): Recording["enums"][string] | undefined {
  if (!isObject(value) || !isCollection(value) || Array.isArray(value) || Object.values(value).some(isObject))
    return undefined;
  const members = Object.entries(value).filter(([name]) => /^[A-Za-z_$][\w$]*$/.test(name));
  return Object.fromEntries(members);
}

/** The reference is loaded twice. Tests import the second copy, whose exports are proxies of the first. */
export async function startRecording(
  { publicNames }: RecordTask,
  { own: modules }: EntryIds,
  importer: Importer,
): Promise<Recorder> {
  const recorder = new Recorder(new Set(publicNames), () => assertionCount(false));
  const real = await loadModules(modules, importer);
  const imported = await loadModules(modules, importer);
  const found: Omit<Recording, "traces"> = { exports: {}, enums: {} };
  for (const [file, namespace] of Object.entries(real)) {
    const proxies = Object.entries(namespace).map(([key, value]): [string, unknown] => {
      const name = key === "default" && typeof value === "function" ? value.name : key;
      // An example could not say which of two exports with one name it means.
      const [firstFile = file, firstKey = key] = Object.hasOwn(found.exports, name)
        ? (found.exports[name] ?? [])
        : [];
      if (real[firstFile]?.[firstKey] !== value) return [key, value];
      found.exports[name] = [firstFile, firstKey];
      const members = enumMembers(value);
      if (members) found.enums[name] = members;
      return [key, recorder.exported(name, value)];
    });
    replaceExports(imported[file] ?? {}, Object.fromEntries(proxies));
  }
  runtime.record({ type: "exports", ...found }, true);
  return recorder;
}
