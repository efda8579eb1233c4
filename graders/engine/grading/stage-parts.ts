// Finds the entries of a stage's earlier output that still hold after an edit of the course.
import type { StageCache, StageRecord } from "./stage-cache.js";
import type { StageParts } from "./stage.js";

/** Stored under the key of what all parts share, since the key of the whole stage changes with each part. */
interface PartsIndex {
  key: string;
  entries: StageParts["entries"];
}

/** Whether no test hit a limit or a guard. Limits are shared by a whole run, so hitting one can affect other parts. */
export function isUneventful({ logs, usedClock }: StageRecord): boolean {
  return (
    !usedClock &&
    logs.every((log) => log.refusals.length + log.kills.length === 0 && !log.isCutShort && !log.stoppedEarly)
  );
}

export function storeIndex(cache: StageCache, sharedKey: string, index: PartsIndex): Promise<void> {
  return cache.write(sharedKey, { output: index, logs: [], usedClock: false });
}

/** `known` has each entry at its new place. Undefined unless some parts are unchanged and some are not. */
export async function earlierEntries(
  cache: StageCache,
  sharedKey: string,
  { entries }: StageParts,
): Promise<{ record: StageRecord; known: Map<number, unknown> } | undefined> {
  const index = (await cache.read(sharedKey))?.output as PartsIndex | undefined;
  const record = index && (await cache.read(index.key));
  if (!record) return undefined;
  const known = new Map<number, unknown>();
  for (const [part, places] of Object.entries(entries))
    for (const [turn, earlierPlace] of (index.entries[part] ?? []).entries())
      known.set(places[turn] ?? -1, (record.output as unknown[])[earlierPlace]);
  return known.size > 0 && known.size < Object.values(entries).flat().length ? { record, known } : undefined;
}
