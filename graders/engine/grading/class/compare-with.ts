// `batch --compare-with`: other years' work joins the similarity search, and is never run.
import { existsSync } from "node:fs";
import path from "node:path";
import { Fingerprinter } from "../../analysis/similarity/fingerprinter.js";
import { entriesByWork, entriesOf, type ClassRecord } from "../../gradebook/class-record.js";
import { readComparedWork, writeComparedWork } from "../../gradebook/compared-work.js";
import { OutFolder, PATHS } from "../../gradebook/out-folder.js";
import { readClass } from "../../intake/class.js";
import { InputError } from "../../model/errors.js";
import { sourceOf, type Files } from "../../model/files.js";
import type { Material } from "../../model/material.js";
import { otherWorkName } from "../../model/similarity.js";
import { count } from "../../model/wording.js";
import { fingerprint } from "../../system/fingerprint.js";

export interface OtherWork {
  listed: NonNullable<ClassRecord["compared"]>;
  /** By key. */
  sources: Map<string, Files>;
  warnings: string[];
}

/** The source of each piece of work by its id, or undefined where it is held. */
async function worksIn(place: string, material: Material): Promise<Map<string, Files | undefined>> {
  const works = new Map<string, Files | undefined>();
  const out = new OutFolder(place);
  if (existsSync(out.pathOf(PATHS.record))) {
    for (const [work, [first]] of entriesByWork(entriesOf(await out.readFinishedRecord())))
      works.set(first?.id ?? work, (await out.readWork(work))?.code?.source);
    return works;
  }
  for (const handIn of (await readClass(place, material, { mayBeOne: true })).handIns) {
    const submission = await handIn.read();
    works.set(handIn.id, submission.kind === "ready" ? sourceOf(submission.files) : undefined);
  }
  return works;
}

/** As few of the path's last steps as tell it from the others. */
function shortName(place: string, all: readonly string[]): string {
  const endOf = (each: string, steps: number): string => each.split(path.sep).slice(-steps).join("/");
  let steps = 1;
  while (all.some((other) => other !== place && endOf(other, steps) === endOf(place, steps))) steps++;
  return endOf(place, steps);
}

function isWithin(folder: string, place: string): boolean {
  const relative = path.relative(folder, place);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

export async function readOtherWork(
  given: readonly string[],
  material: Material,
  { download, out }: { download: string; out?: string },
): Promise<OtherWork> {
  const places = new Map(given.map((each) => [path.resolve(each), each]));
  const found: OtherWork = { listed: [], sources: new Map(), warnings: [] };
  for (const [place, typed] of places) {
    if (isWithin(download, place) || (out !== undefined && isWithin(out, place)))
      throw new InputError(
        `${typed} is part of this class. Give --compare-with other work, kept outside the download and the out folder.`,
      );
    const works = await worksIn(typed, material);
    const name = shortName(place, [...places.keys()]);
    let unread = 0;
    for (const [id, source] of works) {
      if (!source) {
        unread++;
        continue;
      }
      const key = fingerprint(source);
      found.listed.push({ name: otherWorkName(name, id), key });
      found.sources.set(key, source);
    }
    if (unread === works.size)
      throw new InputError(
        `${typed} holds no work for this assignment that can be read. Check the path after --compare-with.`,
      );
    if (unread > 0)
      found.warnings.push(
        `${count(unread, "submission")} in ${name} cannot be read as this assignment's, and cannot be compared.`,
      );
  }
  return found;
}

/** Stores the work with fingerprints that leave out this year's template. What `sources` lacks is taken from the folder. */
export async function storeOtherWork(
  out: OutFolder,
  { compared = [] }: ClassRecord,
  sources: ReadonlyMap<string, Files> | undefined,
  template: Files,
): Promise<void> {
  const keys = new Set(compared.map(({ key }) => key));
  await out.prune(PATHS.compared, ".json", keys);
  const fingerprinter = new Fingerprinter(template);
  try {
    for (const key of keys) {
      const stored = await readComparedWork(out, key);
      const source = sources?.get(key) ?? stored?.source;
      if (!source) continue;
      // Grades do not wait for the similarity search. The overview tells of the gap, and the next run tries again.
      const fingerprints = await fingerprinter
        .fingerprint(source, stored?.fingerprints)
        .catch(() => undefined);
      await writeComparedWork(out, key, { schemaVersion: 1, source, fingerprints });
    }
  } finally {
    await fingerprinter.close();
  }
}
