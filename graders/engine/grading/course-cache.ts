import { readFile } from "node:fs/promises";
import path from "node:path";
import type { Material } from "../model/material.js";
import { writeAtomically } from "../system/atomic-write.js";
import { engineFingerprint, fingerprint } from "../system/fingerprint.js";
import type { Prepared } from "./prepare-course.js";

interface Entry {
  key: string;
  /** Of the value, so that a damaged file is only a miss. */
  seal: string;
  value: Prepared;
}

/** The cache is a convenience: a course that cannot be written to is graded all the same. */
export async function cachedPreparation(
  material: Material,
  prepare: () => Promise<Prepared>,
): Promise<Prepared> {
  const { cacheFolder, assignment, reference, preTests, hiddenTests, mutants, typeSettings } = material;
  const file = path.join(cacheFolder, `${assignment.id}.json`);
  const key = fingerprint([
    engineFingerprint(),
    process.version,
    assignment,
    reference,
    preTests,
    hiddenTests,
    mutants,
    typeSettings,
    material.packageVersions,
  ]);
  const kept = await readFile(file, "utf8")
    .then((text) => JSON.parse(text) as Entry | null)
    .catch(() => null);
  if (kept?.key === key && kept.value && kept.seal === fingerprint(kept.value)) return kept.value;

  const value = await prepare();
  const entry: Entry = { key, seal: fingerprint(value), value };
  await writeAtomically(path.join(cacheFolder, ".gitignore"), "*\n")
    .then(() => writeAtomically(file, JSON.stringify(entry)))
    .catch(() => undefined);
  return value;
}
