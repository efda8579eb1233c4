import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { availableParallelism, cpus, tmpdir } from "node:os";
import path from "node:path";
import type { Page } from "playwright-core";
import { OutFolder } from "../engine/gradebook/out-folder.js";
import { launchBrowser } from "../tests/support/browser.js";
import { startReview } from "../tests/support/review.js";
import { measure } from "./measure.js";
import { ASSIGNMENT, layOutClass, loadWorks } from "./submissions.js";

const USUAL_SIZE = 1000;
/** This many submissions are graded, and the rest of the class are copies of their stored results. */
const GRADED = 4;
const MARKED = 40;
const STYLE = { id: "by-hand", title: "Style", points: 5, kind: "manual" };

async function gradeFew(folder: string): Promise<OutFolder> {
  const { works } = await loadWorks((all) =>
    all.filter(({ base, loses }) => base !== "template" && loses.length > 1).slice(0, GRADED),
  );
  const course = await layOutClass(folder, works);
  const file = path.join(course, "rubric.json");
  const rubric = JSON.parse(await readFile(file, "utf8")) as {
    assignments: { id: string; points: number; criteria: object[] }[];
  };
  for (const assignment of rubric.assignments.filter(({ id }) => id === ASSIGNMENT)) {
    assignment.points += STYLE.points;
    assignment.criteria.push(STYLE);
  }
  await writeFile(file, JSON.stringify(rubric));
  const out = path.join(folder, "few");
  await measure(["batch", path.join(folder, "class"), "--course", course, "-a", ASSIGNMENT, "--out", out]);
  return new OutFolder(out);
}

async function copyInto(large: OutFolder, few: OutFolder, size: number): Promise<void> {
  const record = await few.readFinishedRecord();
  const works = await Promise.all(record.entries.map(({ work = "" }) => few.requireWork(work)));
  const ids = Array.from({ length: size }, (_, serial) => String(100_001 + serial));
  for (const [serial, id] of ids.entries()) {
    const work = works[serial % works.length];
    if (work) await large.writeWork(id, work);
  }
  await large.writeTemplate((await few.readTemplate()) ?? {});
  const entries = ids.map((id, serial) => ({
    id,
    name: `student${serial + 1}`,
    otherIds: [],
    work: id,
    notes: [],
    review: [],
  }));
  await large.writeRecord({ ...record, entries });
}

/** The milliseconds from a key until the frame in which the element's text has changed is painted. */
function timeKey(page: Page, key: string, selector: string): Promise<number> {
  return page.evaluate(`new Promise((resolve) => {
    const text = () => document.querySelector(${JSON.stringify(selector)}).textContent;
    const [before, started] = [text(), performance.now()];
    new MutationObserver((_, observer) => {
      if (text() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: ${JSON.stringify(key)}, bubbles: true }));
  })`);
}

function reportTimes(what: string, times: readonly number[]): void {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  const at = (share: number): number | undefined => sorted[Math.ceil(share * sorted.length) - 1];
  console.log(`${what}: median ${at(0.5)} ms, 90% within ${at(0.9)} ms, slowest ${at(1)} ms`);
}

/** The milliseconds of processor time that the server's and the page's main threads have used. Only Linux tells the first. */
async function processorClock(page: Page, server: number | undefined): Promise<() => Promise<number>> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    const nanoseconds = parseInt(await readFile(`/proc/${server}/schedstat`, "utf8").catch(() => ""));
    return nanoseconds / 1e6 + 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
  };
}

async function timeMarking(out: string): Promise<void> {
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const started = performance.now();
  const review = await startReview(out, "--as", "marker1");
  try {
    const listening = performance.now();
    const clock = await processorClock(page, review.pid);
    page.setDefaultTimeout(0);
    await page.goto(review.address);
    await page.waitForSelector("#pane .source");
    const seconds = (since: number): string => ((performance.now() - since) / 1000).toFixed(2);
    console.log(
      `The first student's code: ${seconds(listening)} s after the address, ${seconds(started)} s after the command`,
    );
    console.log(`  Processor time since the command: ${((await clock()) / 1000).toFixed(2)} s`);
    const steps = [
      { what: "Saving a decision", key: "0", changes: "#score" },
      { what: "Moving to the next student", key: "n", changes: ".who h2" },
    ].map((step) => ({ ...step, waits: [] as number[], work: [] as number[] }));
    for (let marked = 0; marked < MARKED; marked++) {
      for (const { key, changes, waits, work } of steps) {
        const before = await clock();
        waits.push(await timeKey(page, key, changes));
        work.push((await clock()) - before);
      }
    }
    for (const { what, waits, work } of steps) {
      reportTimes(what, waits);
      reportTimes("  Processor time", work);
    }
  } finally {
    await browser.close();
    await review.stop();
  }
}

/** `npm run bench -- review [size]`. */
export async function main([count]: string[]): Promise<void> {
  const size = Number(count ?? USUAL_SIZE);
  assert.ok(Number.isInteger(size) && size > MARKED, `The class size must be a whole number over ${MARKED}.`);
  console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
  const folder = await mkdtemp(path.join(tmpdir(), "shipshape-bench-"));
  try {
    const few = await gradeFew(folder);
    const large = new OutFolder(path.join(folder, "large"));
    await large.locked(() => copyInto(large, few, size), console.log);
    console.log(
      `Every page of ${size} results: ${(await measure(["adjust", large.root])).seconds.toFixed(1)} s`,
    );
    await timeMarking(large.root);
    const graded = (await readFile(large.pathOf("grades.csv"), "utf8")).match(/,graded,/g);
    assert.equal(graded?.length, MARKED, "grades.csv does not have every mark.");
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
