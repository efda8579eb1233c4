import path from "node:path";
import { adjustmentKey, slotOf, type Adjustment } from "../../gradebook/adjustment.js";
import { appendAdjustments, readAdjustments } from "../../gradebook/adjustments-file.js";
import { entriesByWork, entriesOf, keepingEarlier, type ClassRecord } from "../../gradebook/class-record.js";
import { closeRegrade, setResultsAside } from "../../gradebook/history.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import { joinedRecord, type Part } from "../../gradebook/shards.js";
import { InputError } from "../../model/errors.js";
import { Publisher } from "./publisher.js";
import type { ClassOutcome } from "./run-class.js";

interface OpenPart extends Part {
  folder: OutFolder;
  works: string[];
}

async function openPart(root: string): Promise<OpenPart> {
  const folder = new OutFolder(root);
  const record = await folder.readFinishedRecord();
  const works = [...entriesByWork(entriesOf(record)).keys()];
  for (const id of works) await folder.requireWork(id);
  return { root, record, folder, works };
}

/** The shards' adjustments that `out` lacks. A mark or deadline that `out` already has is kept. */
async function newAdjustments(
  out: OutFolder,
  parts: readonly OpenPart[],
  record: ClassRecord,
): Promise<Adjustment[]> {
  const { byStudent: decided } = await readAdjustments(out, record);
  const found = new Map<string, Adjustment>();
  for (const { folder } of parts) {
    for (const adjustment of [...(await readAdjustments(folder, record)).byStudent.values()].flat()) {
      const isDecided = decided.get(adjustment.student)?.some((each) => slotOf(each) === slotOf(adjustment));
      if (!isDecided) found.set(adjustmentKey(adjustment), adjustment);
    }
  }
  return [...found.values()];
}

async function mergeInto(
  out: OutFolder,
  parts: readonly OpenPart[],
  record: ClassRecord,
): Promise<ClassOutcome> {
  const earlier = await out.checkFitFor(record);
  const adjustments = await newAdjustments(out, parts, record);
  if (earlier?.finished) await setResultsAside(out);
  await appendAdjustments(out, adjustments);
  const adjustedSubmissions = { ...record.adjustedSubmissions, ...earlier?.adjustedSubmissions };
  const publisher = await Publisher.open(out, { ...record, adjustedSubmissions });
  await publisher.begin();
  for (const { folder, works } of parts) {
    for (const id of works) {
      const work = await folder.requireWork(id);
      for (const key of work.stages ?? []) {
        const stage = await folder.readStage(key);
        if (stage) await out.writeStage(key, stage);
      }
      await out.writeWork(id, keepingEarlier(work, await out.readWork(id)));
    }
  }
  const published = await publisher.finish({ redraw: true });
  return { ...published, regrade: await closeRegrade(out) };
}

/** Joins the shards of one run into the files that a single run writes. One whole class is simply copied. */
export async function mergeShards(
  roots: readonly string[],
  target: string,
  tell: (news: string) => void,
): Promise<ClassOutcome> {
  if (roots.some((root) => path.relative(root, target) === "")) {
    throw new InputError(`${target} is one of the folders to merge. Choose another after --out.`);
  }
  const parts: OpenPart[] = [];
  for (const root of roots) parts.push(await openPart(root));
  parts.sort((a, b) => (a.record.shard?.index ?? 0) - (b.record.shard?.index ?? 0));
  const record = joinedRecord(parts);
  const out = new OutFolder(target);
  await out.checkFitFor(record);
  return out.locked(() => mergeInto(out, parts, record), tell);
}
