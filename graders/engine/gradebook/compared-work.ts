// Other years' work, as the out folder keeps it for the similarity search.
import type { Files } from "../model/files.js";
import type { Fingerprints } from "../model/similarity.js";
import { readSealed, sealedText } from "../system/sealed.js";
import { PATHS, type OutFolder } from "./out-folder.js";

export interface ComparedWork {
  schemaVersion: 1;
  source: Files;
  fingerprints?: Fingerprints;
}

/** Undefined if it is absent or damaged. */
export async function readComparedWork(out: OutFolder, key: string): Promise<ComparedWork | undefined> {
  return (await readSealed(out.pathOf(`${PATHS.compared}/${key}.json`))) as ComparedWork | undefined;
}

export function writeComparedWork(out: OutFolder, key: string, work: ComparedWork): Promise<void> {
  return out.write(`${PATHS.compared}/${key}.json`, sealedText(work));
}

export async function copyComparedWork(
  from: OutFolder,
  to: OutFolder,
  keys: readonly string[],
): Promise<void> {
  for (const key of keys) {
    const work = await readComparedWork(from, key);
    if (work) await writeComparedWork(to, key, work);
  }
}
