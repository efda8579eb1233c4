// npm run bench -- speed [submissions] [how many of them the plain script grades]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import path from "node:path";
import { Analyst } from "../engine/analysis/analyst.js";
import { filesUnder, SOURCE_FOLDER, type Files } from "../engine/model/files.js";
import type { Material } from "../engine/model/material.js";
import { PACKAGE_ROOT } from "../engine/system/package-root.js";
import { BIN, measure, report } from "./measure.js";
import { gradePlainly, layOut, plainVitest } from "./plain-script.js";
import {
  ASSIGNMENT,
  distinct,
  distinctWorks,
  layOutClass,
  loadWorks,
  writeContents,
  type Work,
} from "./submissions.js";

const SUBMISSIONS = 40;
/** The plain script is slow and takes the same time for each submission, so only a few are timed. */
const GRADED_PLAINLY = 3;
/** How many times as fast as the plain script one worker should be. */
const TARGET = 30;
const TWO_WORKERS_TARGET = 1.6;
const REPEATS = 5;

async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

async function medianSeconds(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < REPEATS; run++) times.push(await secondsFor(work));
  return times.sort((a, b) => a - b)[Math.floor(REPEATS / 2)] ?? NaN;
}

/** Each run has a copy of the course to itself, so none finds another's cache. */
async function classSeconds(folder: string, works: readonly Work[], jobs: number): Promise<number> {
  const course = await layOutClass(folder, works);
  const faultyCount = works.filter(({ sample }) => sample.loses.length > 0).length;
  const batch = ["batch", path.join(folder, "class"), "--out", path.join(folder, "out"), "--jobs", `${jobs}`];
  const seconds = await secondsFor(() => command(...batch, "--course", course, "-a", ASSIGNMENT));
  report(
    `Shipshape, ${works.length} submissions (${faultyCount} faulty), --jobs ${jobs}`,
    seconds,
    `${(seconds / works.length).toFixed(2)} s each`,
  );
  return seconds;
}

async function compareClass(
  folder: string,
  material: Material,
  works: readonly Work[],
  plainly: number,
): Promise<void> {
  const seconds = await classSeconds(path.join(folder, "one"), works, 1);
  const speedUp = seconds / (await classSeconds(path.join(folder, "two"), works, 2));
  console.log(
    `Two workers are ${speedUp.toFixed(2)} times as fast as one. The target is ${TWO_WORKERS_TARGET}.`,
  );

  const source = filesUnder(material.reference, SOURCE_FOLDER);
  const faulty = await Analyst.use((analyst) =>
    Promise.all(material.mutants.map((each) => analyst.applyEdits(source, [each]))),
  );
  const sampled = works.slice(0, plainly);
  const plain = await secondsFor(async () => {
    for (const [index, { files }] of sampled.entries()) {
      const caught = await gradePlainly(path.join(folder, `plain${index}`), material, files, faulty);
      if (caught === 0)
        throw new Error("The plain script caught no faulty version, so its runs did not work.");
    }
  });
  report(
    `The plain script, ${sampled.length} of them`,
    plain,
    `${(plain / sampled.length).toFixed(2)} s each`,
  );
  console.log(
    `Shipshape is ${(plain / sampled.length / (seconds / works.length)).toFixed(1)} times as fast. The target is ${TARGET}.\n`,
  );
}

async function watchRerunSeconds(work: string, files: Files): Promise<number> {
  const child = spawn(process.execPath, [BIN, "check", work, "--watch"], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  let serial = 0;
  try {
    await once(child.stderr, "data");
    // The pause imitates the student's typing, during which the next workers start.
    const times: number[] = [];
    while (times.length < REPEATS) {
      await new Promise((resolve) => setTimeout(resolve, 2000));
      const [file = "", text = ""] =
        Object.entries(distinct(filesUnder(files, SOURCE_FOLDER), ++serial))[0] ?? [];
      times.push(
        await secondsFor(() =>
          Promise.all([once(child.stderr, "data"), writeContents(work, { [file]: text })]),
        ),
      );
    }
    return times.sort((a, b) => a - b)[Math.floor(REPEATS / 2)] ?? NaN;
  } finally {
    child.kill();
  }
}

async function command(...args: string[]): Promise<void> {
  const [code] = (await once(spawn(process.execPath, [BIN, ...args], { stdio: "ignore" }), "close")) as [
    number | null,
  ];
  if (code !== 0) throw new Error(`shipshape ${args.join(" ")} ended with ${code}.`);
}

async function compareSingleRuns(folder: string, material: Material): Promise<void> {
  const [project, kit] = [path.join(folder, "project"), path.join(folder, "kit")];
  const course = ["--course", PACKAGE_ROOT, "-a", ASSIGNMENT];
  await layOut(project, material, material.reference);
  await command("release", "--out", kit, ...course);
  await writeContents(kit, material.reference);
  const plain = await medianSeconds(() => plainVitest(project, "tests/pre"));
  const against = (what: string, seconds: number): void =>
    report(what, seconds, `${(seconds / plain).toFixed(1)} times`);
  report("One plain vitest run of the pre-tests", plain);
  against("One grade", await medianSeconds(() => command("grade", kit, ...course)));
  against("One cold check", await medianSeconds(() => command("check", kit)));
  against("One rerun of check --watch", await watchRerunSeconds(kit, material.reference));
  console.log(
    `One grade peaks at ${(await measure(["grade", kit, ...course])).treeMegabytes} MB over all its processes.`,
  );
}

async function timeEndlessLoops(folder: string, { template, reference }: Material): Promise<void> {
  const looping = Object.entries(filesUnder(template, SOURCE_FOLDER)).map(
    ([file, text]): [string, string] => {
      // Constructors must not loop or throw, or no test would reach the other methods.
      const withoutStubs = text.replace(/throw new Error\("\w+\.constructor .*/g, "");
      return [file, withoutStubs.replace(/throw new Error.*/g, "for (const all = []; ; ) all.push({});")];
    },
  );
  await writeContents(folder, { ...reference, ...Object.fromEntries(looping) });
  const { seconds } = await measure(["grade", folder, "-a", ASSIGNMENT]);
  report("One grade with an endless loop in every method", seconds);
}

export async function main([
  submissions = `${SUBMISSIONS}`,
  plainly = `${GRADED_PLAINLY}`,
]: string[]): Promise<void> {
  const { material, works } = await loadWorks();
  const folder = await mkdtemp(path.join(tmpdir(), "shipshape-bench-"));
  console.log(`Node ${process.versions.node} on ${process.platform}, ${availableParallelism()} cores\n`);
  try {
    if (Number(submissions) > 0)
      await compareClass(folder, material, distinctWorks(works, Number(submissions)), Number(plainly));
    await compareSingleRuns(folder, material);
    await timeEndlessLoops(path.join(folder, "endless"), material);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
