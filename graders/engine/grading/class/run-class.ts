import pMap from "p-map";
import { entriesByWork, entriesOf, type ClassRecord } from "../../gradebook/class-record.js";
import { readReplacement, replacementWorkId } from "../../gradebook/decisions/replacements.js";
import { readEarlierClass } from "../../gradebook/earlier-class.js";
import { closeRegrade, setResultsAside, type Regrade } from "../../gradebook/history.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import type { Material } from "../../model/material.js";
import { count } from "../../model/wording.js";
import { defaultJobs } from "../worker-pool.js";
import { ClassGrader } from "./class-grader.js";
import { storeOtherWork } from "./compare-with.js";
import { droppedStudents } from "./earlier-run.js";
import { enrol, type ClassInput, type Enrolment } from "./enrol.js";
import { planRun, type Gradable } from "./plan.js";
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
  grader: ClassGrader,
  jobs: number,
  observer: RunObserver,
): Promise<RunOutcome> {
  const { record, conditions } = enrolment;
  const earlier = await out.checkFitFor(record);
  const publisher = await Publisher.open(out, record, await readEarlierClass(out, earlier, record));
  const { decided } = publisher;
  const handIns = new Map<string, Gradable>(enrolment.handIns);
  for (const replacement of decided.decisions.replacementsOf(entriesOf(record))) {
    const id = replacementWorkId(replacement);
    // A file that is lost is reported now, and not as a fault of the grader.
    await readReplacement(out, replacement);
    handIns.set(id, { id, read: () => readReplacement(out, replacement) });
  }
  const plan = await planRun({ conditions, handIns }, out);
  const due = [...plan.values()].filter(({ isCurrent }) => !isCurrent);
  if (due.some(({ held }) => held === undefined)) await grader.prepare();

  // It is said before the long wait, and again at the end.
  const dropped = droppedStudents(earlier, record);
  for (const warning of dropped) observer.tell(`Warning: ${warning}`);
  if (earlier?.finished) await setResultsAside(out);
  await publisher.begin([...plan].flatMap(([id, { isCurrent }]) => (isCurrent ? [] : id)));
  await out.writeTemplate(enrolment.template);
  const sharing = entriesByWork(record.entries);
  const graded = new Set<string>();
  const retries: Gradable[] = [];
  const errors: unknown[] = [];
  let done = 0;
  observer.progress(done, due.length);

  async function update(handIn: Gradable, mayRetry: boolean): Promise<void> {
    const { work, wasGraded, deservesRetry } = await grader.grade(handIn, await out.readWork(handIn.id));
    await out.writeWork(handIn.id, work);
    if (plan.get(handIn.id)?.isCurrent) return;
    if (wasGraded) graded.add(handIn.id);
    if (deservesRetry && mayRetry) return void retries.push(handIn);
    // A result with a replacement needs two pieces of work, so it waits for the end.
    for (const entry of sharing.get(handIn.id)?.filter((each) => decided.workIdOf(each) === handIn.id) ?? [])
      await publisher.publishStudent(await decided.caseOf(entry, () => Promise.resolve(work)), true);
    observer.progress(++done, due.length);
  }

  // After an error no more work starts, and what is under way ends before the folder's lock is given up.
  const updateUnlessFailed = (handIn: Gradable): unknown =>
    errors.length === 0 && update(handIn, true).catch((error: unknown) => errors.push(error));
  // One more is under way than there are workers, so that none waits while a result is written.
  await pMap(handIns.values(), updateUnlessFailed, { concurrency: jobs + 1 });
  if (errors.length > 0) throw errors[0];
  // A busy machine may have caused these time-outs, so each gets a second try with nothing beside it.
  for (const handIn of retries) await update(handIn, false);
  await grader.close();
  if (record.compared) observer.tell(`Comparing with ${count(record.compared.length, "other submission")}.`);
  await storeOtherWork(out, record, enrolment.otherSources, enrolment.template);

  const published = await publisher.finish({ redraw: true });
  const regrade = await closeRegrade(out);
  const wayBack = regrade
    ? ` To get them back, first run "shipshape merge ${regrade.earlier} --out ${out.root}".`
    : "";
  const warnings = [
    ...published.warnings,
    ...droppedInputs(earlier, record),
    ...dropped.map((each) => each + wayBack),
  ];
  return {
    ...published,
    warnings,
    regrade,
    graded: graded.size,
    unchanged: plan.size - graded.size,
  };
}

function droppedInputs(earlier: ClassRecord | undefined, present: ClassRecord): string[] {
  const inputs = [
    ["policy", "a --policy", "no late penalty is taken"],
    ["roster", "a --roster", "its names and groups are not known"],
    ["earlier", "--earlier", "no free late day counts as used"],
    ["compared", "--compare-with", "only this class's work is compared"],
  ] as const;
  return inputs
    .filter(([key]) => earlier?.[key] && !present[key])
    .map(([, option, cost]) => `The run before had ${option} and this one has none, so ${cost}.`);
}

/** Grades what has changed in a class since the out folder was last written, and brings the folder up to date. */
export async function runClass(
  material: Material,
  request: ClassInput & { out: string; jobs?: number },
  observer: RunObserver,
): Promise<RunOutcome> {
  const enrolment = await enrol(material, request);
  const out = new OutFolder(request.out);
  // Taking the lock writes a file, so a folder that is not ours is refused first.
  await out.checkFitFor(enrolment.record);
  const { jobs = defaultJobs(material.assignment.limits), sandbox } = request;
  const grader = new ClassGrader(material, enrolment.conditions, { jobs, sandbox, store: out });
  try {
    return await out.locked(async () => {
      // What is added to must be read under the lock, as another command may have changed it.
      const present = request.add ? await enrol(material, request) : enrolment;
      return gradeInto(out, present, grader, jobs, observer);
    }, observer.tell);
  } finally {
    await grader.close();
  }
}
