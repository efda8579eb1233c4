import { existsSync } from "node:fs";
import { copyFile, link, mkdir, rm } from "node:fs/promises";
import { renamePatiently } from "../system/atomic-write.js";
import { guardWriting } from "../system/guard-writing.js";
import { changesCsv, listChanges, type Change } from "./changes.js";
import { OutFolder, PATHS } from "./out-folder.js";

export interface Regrade {
  changes: Change[];
  /** An out folder with the results as they were. */
  earlier: string;
}

async function copyResults(from: OutFolder, to: OutFolder): Promise<void> {
  for (const folder of [PATHS.work, PATHS.results, PATHS.replacements, PATHS.compared]) {
    if (folder === PATHS.work || folder === PATHS.results || existsSync(from.pathOf(folder)))
      await mkdir(to.pathOf(folder), { recursive: true });
    for (const name of await from.namesIn(folder)) {
      const files = [from.pathOf(`${folder}/${name}`), to.pathOf(`${folder}/${name}`)] as const;
      // These files are only ever replaced whole, so a link is as good as a copy and takes no room.
      await link(...files).catch(() => copyFile(...files));
    }
  }
  for (const file of [
    PATHS.record,
    PATHS.grades,
    PATHS.writtenGrades,
    PATHS.adjustments,
    PATHS.template,
    PATHS.decisions,
  ]) {
    if (existsSync(from.pathOf(file))) await copyFile(from.pathOf(file), to.pathOf(file));
  }
}

/** Sets a finished run's results aside. They stay there through any number of runs that are killed. */
export async function setResultsAside(out: OutFolder): Promise<void> {
  if (existsSync(out.pathOf(PATHS.before))) return;
  const copy = new OutFolder(out.pathOf(`${PATHS.scratch}/before`));
  await guardWriting(copy.root, copyResults(out, copy));
  out.checkLock();
  await renamePatiently(copy.root, out.pathOf(PATHS.before));
}

/** Compares the results with those set aside, which move to `history/` if any differs. */
export async function closeRegrade(out: OutFolder): Promise<Regrade | undefined> {
  const before = new OutFolder(out.pathOf(PATHS.before));
  if (!existsSync(before.root)) return undefined;
  const { changes, differs } = await listChanges(before, out);
  out.checkLock();
  if (!differs) {
    // It is moved before it is deleted, so that a kill cannot leave half of it for the next run to compare with.
    const spent = out.pathOf(`${PATHS.scratch}/spent`);
    await renamePatiently(before.root, spent);
    await rm(spent, { recursive: true });
    return undefined;
  }
  await out.write(`${PATHS.before}/changes.csv`, changesCsv(changes));
  const last = Math.max(0, ...(await out.namesIn(PATHS.history)).map(Number).filter(Number.isInteger));
  const earlier = out.pathOf(`${PATHS.history}/${last + 1}`);
  await mkdir(out.pathOf(PATHS.history), { recursive: true });
  await renamePatiently(before.root, earlier);
  return { changes, earlier };
}
