import path from "node:path";
import { adjustmentKey, describeWithStudent, slotOf, type Adjustment } from "../../gradebook/adjustment.js";
import { trackAdjustments } from "../../gradebook/adjustment-tracking.js";
import { appendAdjustments, readAdjustments } from "../../gradebook/adjustments-file.js";
import {
  entriesByWork,
  entriesOf,
  keepingEarlier,
  type ClassRecord,
  type Tracking,
} from "../../gradebook/class-record.js";
import { readEarlierClass, type EarlierClass } from "../../gradebook/earlier-class.js";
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

interface Arrivals {
  /** To be added to the merged folder's file. */
  rows: Adjustment[];
  warnings: string[];
}

/** The shards' rows that `out` has never had. A mark or deadline that `out` already has is kept. */
async function newAdjustments(
  out: OutFolder,
  parts: readonly OpenPart[],
  record: ClassRecord,
  known: Tracking["adjustedSubmissions"],
): Promise<Arrivals> {
  const { byStudent: decided } = await readAdjustments(out, record);
  const taken = new Set([...Object.keys(known), ...[...decided.values()].flat().map(adjustmentKey)]);
  const arrivals: Arrivals = { rows: [], warnings: [] };
  for (const { folder } of parts) {
    const { rows, byStudent } = await readAdjustments(folder, record);
    const effective = new Set([...byStudent.values()].flat());
    for (const { who, adjustments } of rows) {
      const fresh = adjustments.filter((each) => {
        if (!effective.has(each) || taken.has(adjustmentKey(each))) return false;
        taken.add(adjustmentKey(each));
        const rival = decided.get(each.student)?.find((other) => slotOf(other) === slotOf(each));
        if (rival && rival.value !== each.value) {
          arrivals.warnings.push(
            `${folder.root} has ${describeWithStudent(each)}, but ${out.root} has ${rival.value}, which stands.`,
          );
        }
        return !rival;
      });
      // A group's row stays one row, so that it reaches a member who joins later.
      const [first] = fresh;
      arrivals.rows.push(
        ...(first && fresh.length === adjustments.length ? [{ ...first, student: who }] : fresh),
      );
    }
  }
  return arrivals;
}

/** Adds what each shard knows of its adjustments to what the merged folder knows, which stands. */
async function withShardsTracking(earlier: EarlierClass, parts: readonly OpenPart[]): Promise<EarlierClass> {
  let joined = earlier;
  for (const { folder, record } of parts) {
    const { rows } = await readAdjustments(folder, record);
    const { tracking } = trackAdjustments(rows, record, await readEarlierClass(folder, record, record));
    const known = joined.adjustedSubmissions;
    const isNew = (each: Adjustment): boolean => known[adjustmentKey(each)] === undefined;
    const missed = new Map(
      [...(joined.missed ?? []), ...tracking.missed].map((each) => [adjustmentKey(each), each]),
    );
    joined = {
      ...joined,
      adjustedSubmissions: { ...tracking.adjustedSubmissions, ...known },
      markMaxima: { ...tracking.markMaxima, ...joined.markMaxima },
      removed: [...(joined.removed ?? []), ...tracking.removed.filter(isNew)],
      missed: [...missed.values()],
    };
  }
  return joined;
}

async function mergeInto(
  out: OutFolder,
  parts: readonly OpenPart[],
  record: ClassRecord,
): Promise<ClassOutcome> {
  const earlier = await out.checkFitFor(record);
  const before = await readEarlierClass(out, earlier, record);
  const { rows, warnings } = await newAdjustments(out, parts, record, before.adjustedSubmissions);
  const withShards = await withShardsTracking(before, parts);
  if (earlier?.finished) await setResultsAside(out);
  await appendAdjustments(out, rows);
  const publisher = await Publisher.open(out, record, withShards);
  await publisher.begin();
  const template = await parts[0]?.folder.readTemplate();
  if (template) await out.writeTemplate(template);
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
  return { ...published, warnings: [...published.warnings, ...warnings], regrade: await closeRegrade(out) };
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
