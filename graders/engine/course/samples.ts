import { existsSync } from "node:fs";
import path from "node:path";
import { samplesSchema, type Sample } from "../model/edits.js";
import { InputError } from "../model/errors.js";
import type { Files } from "../model/files.js";
import type { Material } from "../model/material.js";
import { didYouMean } from "../model/wording.js";
import { readJson } from "../system/read-json.js";
import { foldersOf, type Course } from "./course.js";
import { readWork } from "./material.js";
import { readProjectWork } from "./project-material.js";
import { repeatedIds } from "./rubric-checks.js";

export interface LoadedSample extends Sample {
  /** The files before the sample's edits. */
  baseFiles: Files;
}

export async function loadSamples(course: Course, material: Material): Promise<LoadedSample[]> {
  const folder = path.join(foldersOf(course, material.assignment).secrets, "samples");
  const file = path.join(folder, "samples.json");
  if (!existsSync(file)) return [];
  const { samples } = await readJson(file, "the list of samples", samplesSchema);
  const [repeated] = repeatedIds(samples, "samples");
  if (repeated) throw new InputError(`${file}: ${repeated}`);

  const criteria = material.assignment.criteria.map(({ id }) => id);
  const bases = new Map([
    ["reference", material.reference],
    ["template", material.template],
  ]);
  const { project } = material.assignment;
  const readSample = project ? readProjectWork : readWork;
  const loaded: LoadedSample[] = [];
  for (const sample of samples) {
    const where = `${file}: the sample "${sample.id}"`;
    const unknown = [...sample.loses, ...sample.mayLose].find((id) => !criteria.includes(id));
    if (unknown !== undefined) {
      throw new InputError(
        `${where} names "${unknown}", which is no criterion.${didYouMean(unknown, criteria)}`,
      );
    }
    const base = sample.base ?? sample.id;
    const baseFiles = bases.get(base) ?? (await readSample(path.join(folder, base)));
    if (Object.keys(baseFiles).length === 0) {
      throw new InputError(
        `${where} has no files in ${path.join(folder, base, project ? "" : "src")}. Add them, or set its "base".`,
      );
    }
    bases.set(base, baseFiles);
    loaded.push({ ...sample, baseFiles });
  }
  return loaded;
}
