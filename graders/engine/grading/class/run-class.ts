import { entriesByWork, type ClassRecord } from "../../gradebook/class-record.js";
import { closeRegrade, setResultsAside, type Regrade } from "../../gradebook/history.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import type { Material } from "../../model/material.js";
import { eachInParallel } from "./each-in-parallel.js";
import { enrol, type ClassInput, type Enrolment } from "./enrol.js";
import { Examiner, type ExaminerOptions } from "./examiner.js";
import { planRun } from "./plan.js";
import { Publisher, type PublishedClass } from "./publisher.js";

export interface RunObserver {
  tell: (news: string) => void;
  /** Counts only the submissions that need grading. */
  progress: (done: number, total: number) => void;
}

export interface ClassOutcome extends PublishedClass {
  regrade?: Regrade;
}

export interface RunOutcome extends ClassOutcome {
  graded: number;
  unchanged: number;
}

async function gradeInto(
  out: OutFolder,
  enrolment: Enrolment,
  examiner: Examiner,
  jobs: number,
  observer: RunObserver,
): Promise<RunOutcome> {
  const { record, handIns } = enrolment;
  const earlier = await out.checkFitFor(record);
  const publisher = await Publisher.open(out, {
    ...record,
    adjustedSubmissions: earlier?.adjustedSubmissions ?? {},
  });
  const plan = await planRun(enrolment, out);
  const due = [...plan.values()].filter(({ isCurrent }) => !isCurrent);
  if (due.some(({ held }) => held === undefined)) await examiner.prepare();

  if (earlier?.finished) await setResultsAside(out);
  await publisher.begin();
  const sharing = entriesByWork(record.entries);
  let graded = 0;
  observer.progress(graded, due.length);
  // One more than the grader's lanes, so that none waits while a result is written.
  await eachInParallel([...handIns], jobs + 1, async ([id, handIn]) => {
    const work = await examiner.examine(handIn, await out.readWork(id));
    await out.writeWork(id, work);
    if (plan.get(id)?.isCurrent) return;
    for (const entry of sharing.get(id) ?? []) await publisher.publishStudent(entry, work, true);
    observer.progress(++graded, due.length);
  });
  await examiner.close();

  const published = await publisher.finish({ redraw: true });
  const warnings = [...published.warnings, ...droppedPolicy(earlier, record)];
  return { ...published, warnings, regrade: await closeRegrade(out), graded, unchanged: plan.size - graded };
}

function droppedPolicy(earlier: ClassRecord | undefined, present: ClassRecord): string[] {
  const warning = "The run before had a --policy and this one has none, so no late penalty is taken.";
  return earlier?.policy && !present.policy ? [warning] : [];
}

/** Grades what has changed in a class since the out folder was last written, and brings the folder up to date. */
export async function runClass(
  material: Material,
  request: ClassInput & ExaminerOptions & { out: string },
  observer: RunObserver,
): Promise<RunOutcome> {
  const enrolment = await enrol(material, request);
  const out = new OutFolder(request.out);
  // Before the lock too, which would leave its mark on a folder that is not ours.
  await out.checkFitFor(enrolment.record);
  const { jobs, sandbox } = request;
  const examiner = new Examiner(material, enrolment.record, { jobs, sandbox });
  try {
    return await out.locked(() => gradeInto(out, enrolment, examiner, jobs, observer), observer.tell);
  } finally {
    await examiner.close();
  }
}
