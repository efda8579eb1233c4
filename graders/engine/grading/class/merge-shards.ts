import path from "node:path";
import { rewriteAdjustments } from "../../gradebook/adjustments-file.js";
import {
  describeShard,
  entriesByWork,
  entriesOf,
  keepingEarlier,
  type ClassRecord,
} from "../../gradebook/class-record.js";
import { DecidedClass } from "../../gradebook/decisions/decided-class.js";
import { JoinedDecisions } from "../../gradebook/decisions/join.js";
import { DecisionLog } from "../../gradebook/decisions/log.js";
import {
  readReplacement,
  replacementWorkId,
  writeReplacement,
} from "../../gradebook/decisions/replacements.js";
import { copyComparedWork } from "../../gradebook/compared-work.js";
import { readEarlierClass, type EarlierClass } from "../../gradebook/earlier-class.js";
import { closeRegrade, setResultsAside } from "../../gradebook/history.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import { joinedRecord, type Part } from "../../gradebook/shards.js";
import { InputError } from "../../model/errors.js";
import { groupBy } from "../../model/group-by.js";
import { fingerprint } from "../../system/fingerprint.js";
import { Publisher } from "./publisher.js";
import type { ClassOutcome } from "./run-class.js";

interface OpenPart extends Part {
  folder: OutFolder;
  decided: DecidedClass;
}

/** Of several copies of one shard, the first gives the results. All give their decisions. */
interface Parts {
  firsts: OpenPart[];
  copies: OpenPart[];
}

async function openPart(root: string): Promise<OpenPart> {
  const folder = new OutFolder(root);
  const record = await folder.readFinishedRecord();
  const decided = await DecidedClass.read(folder, record);
  for (const id of decided.workIds()) await folder.requireWork(id);
  return { root, record, folder, decided };
}

function sortOut(parts: readonly OpenPart[]): Parts {
  const sorted = parts.toSorted((a, b) => (a.record.shard?.index ?? 0) - (b.record.shard?.index ?? 0));
  const byShard = groupBy(sorted, ({ record }) => `${record.assignment.id} ${describeShard(record.shard)}`);
  return {
    firsts: [...byShard.values()].map(([first]) => first),
    copies: [...byShard.values()].flatMap((same) => same.slice(1)),
  };
}

/** A copy's decisions are kept whatever it was graded with, and are flagged where its files differ. */
async function differingCopies({ firsts, copies }: Parts): Promise<string[]> {
  const verdictsIn = async ({ folder, record }: OpenPart): Promise<string> => {
    const hashes: unknown[] = [record.entries, record.policy];
    for (const { work } of entriesOf(record))
      hashes.push(work && fingerprint((await folder.requireWork(work)).result));
    return fingerprint(hashes);
  };
  const warnings: string[] = [];
  for (const copy of copies) {
    const first = firsts.find(({ record }) => record.shard?.index === copy.record.shard?.index);
    if (!first || (await verdictsIn(first)) === (await verdictsIn(copy))) continue;
    warnings.push(
      `${first.root} and ${copy.root} were graded differently. The results are those of ${first.root}, with the decisions of both. Name first the folder that was graded last.`,
    );
  }
  return warnings;
}

async function copyWork(from: OutFolder, to: OutFolder, id: string): Promise<void> {
  const work = await from.requireWork(id);
  for (const key of work.stages ?? []) {
    const stage = await from.readStage(key);
    if (stage) await to.writeStage(key, stage);
  }
  await to.writeWork(id, keepingEarlier(work, await to.readWork(id)));
}

/** Writes the log before the rows, so that a kill between the two leaves rows that are yet to be copied. */
async function joinDecisions(
  out: OutFolder,
  parts: readonly OpenPart[],
  record: ClassRecord,
  earlier: EarlierClass,
): Promise<JoinedDecisions> {
  return new DecisionLog(out).locked(async (append) => {
    const decided = await DecidedClass.read(out, record, earlier);
    const joined = new JoinedDecisions({ root: out.root, decided }, new Date().toISOString());
    // A shard's rows are read against the whole class, and a copy's against the class as it is now.
    for (const { root, folder, record: own } of parts) {
      const before = await readEarlierClass(folder, own, own);
      joined.add({ root, decided: await DecidedClass.read(folder, record, before) });
    }
    const { file, log } = decided.sources;
    const known = new Set(log.actions.map(({ action }) => action));
    const arrived = joined.log.actions.filter(({ action }) => !known.has(action));
    if (arrived.length > 0) await append(arrived);
    await rewriteAdjustments(out, file.rows, joined.rows);
    const copied = [...decided.pending.actions, ...arrived.map(({ action }) => action)];
    if (copied.length > 0) await append([{ copied }]);
    return joined;
  });
}

async function mergeInto(out: OutFolder, parts: Parts, record: ClassRecord): Promise<ClassOutcome> {
  const { firsts, copies } = parts;
  const earlier = await out.checkFitFor(record);
  const before = await readEarlierClass(out, earlier, record);
  const differences = await differingCopies(parts);
  if (earlier?.finished) await setResultsAside(out);
  // A replacement is in place before the decision that names it.
  for (const { folder, decided } of [...copies, ...firsts]) {
    for (const replacement of decided.decisions.replacementsOf(entriesOf(decided.record))) {
      await writeReplacement(out, await readReplacement(folder, replacement));
      await copyWork(folder, out, replacementWorkId(replacement));
    }
  }
  const joined = await joinDecisions(out, [...firsts, ...copies], record, before);
  const publisher = await Publisher.open(out, record, joined.earlier);
  await publisher.begin();
  const template = await firsts[0]?.folder.readTemplate();
  if (template) await out.writeTemplate(template);
  const compared = (record.compared ?? []).map(({ key }) => key);
  if (firsts[0]) await copyComparedWork(firsts[0].folder, out, compared);
  for (const { folder, record: own } of firsts)
    for (const id of entriesByWork(entriesOf(own)).keys()) await copyWork(folder, out, id);
  const published = await publisher.finish({ redraw: true });
  const warnings = [...published.warnings, ...differences, ...joined.warnings];
  return { ...published, warnings, regrade: await closeRegrade(out) };
}

/** Joins the shards of one run into the files that a single run writes. Copies of a class are joined likewise. */
export async function mergeShards(
  roots: readonly string[],
  target: string,
  tell: (news: string) => void,
): Promise<ClassOutcome> {
  if (roots.some((root) => path.relative(root, target) === "")) {
    throw new InputError(`${target} is one of the folders to merge. Choose another after --out.`);
  }
  const opened: OpenPart[] = [];
  for (const root of roots) opened.push(await openPart(root));
  const parts = sortOut(opened);
  const record = joinedRecord(parts.firsts);
  const out = new OutFolder(target);
  await out.checkFitFor(record);
  return out.locked(() => mergeInto(out, parts, record), tell);
}
