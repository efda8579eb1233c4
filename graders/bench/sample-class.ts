import { spawnSync } from "node:child_process";
import { readFile, rm } from "node:fs/promises";
import path from "node:path";
import type { LoadedSample } from "../engine/course/samples.js";
import { filterFiles, testFilesOf, type Files } from "../engine/model/files.js";
import type { Result } from "../engine/model/result.js";
import { PACKAGE_ROOT } from "../engine/system/package-root.js";
import { canvasDownload, type Packing, type Upload } from "./canvas-download.js";
import { BIN } from "./measure.js";
import { ASSIGNMENT, distinct, hangingWork, loadWorks, writeContents } from "./submissions.js";

const FOLDER = path.join("out", "sample-class");
const PACKING_ORDER: Packing[] = ["plain", "wrapped", "plain", "fromWindows", "zipInZip", "plain"];
const CLASS_SIZE = 13;
const LATE_STUDENT = 2;
const POLICY = {
  schemaVersion: 1,
  deadline: "2026-10-05 23:59",
  timeZone: "Europe/Madrid",
  graceMinutes: 15,
  penalty: { percentPerDay: 10, maxPercent: 50 },
};

function person(index: number): { id: string; login: string } {
  return { id: String(1001 + index), login: `student${String(index + 1).padStart(2, "0")}` };
}

/** Picks two correct samples, then faulty ones from each style in turn, worst first, so that few look alike. */
function variedSamples(samples: LoadedSample[]): LoadedSample[] {
  const correct = samples.filter(({ loses }) => loses.length === 0).slice(0, 2);
  const worstFirst = samples
    .filter(({ base }) => base !== "template")
    .sort((a, b) => b.loses.length - a.loses.length);
  const worstOfEach = worstFirst.filter(
    (sample) => sample === worstFirst.find(({ base }) => base === sample.base),
  );
  return [
    ...new Set([...correct, ...worstOfEach.filter(({ loses }) => loses.length > 0), ...worstFirst]),
  ].slice(0, CLASS_SIZE - 4);
}

/** Real students skip tests, so each one leaves out one more test file than the last, in a cycle. */
function withSomeTests(files: Files, index: number): Files {
  const tests = testFilesOf(files);
  const unwritten = tests.slice(0, index % (tests.length + 1));
  return filterFiles(files, (file) => !unwritten.includes(file));
}

/** The last student hands in nothing. The three before upload an endless loop, the stubs and a broken zip. */
async function sampleUploads(): Promise<Upload[]> {
  const { material, works } = await loadWorks(variedSamples);
  const chosen = [...works, hangingWork(material)];
  const uploads = chosen.map(({ files }, index) => ({
    files: distinct(withSomeTests(files, index), index),
    packing: PACKING_ORDER[index % PACKING_ORDER.length] ?? "plain",
  }));
  uploads.push(
    { files: material.template, packing: "loose" },
    { files: material.reference, packing: "corrupt" },
  );
  return uploads.map((upload, index) => ({ ...upload, ...person(index), isLate: index === LATE_STUDENT }));
}

/** Shows the command and runs it. Returns whether it did its job. */
function shipshape(command: readonly string[]): boolean {
  console.log(`shipshape ${command.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ")}\n`);
  const { status } = spawnSync(process.execPath, [BIN, ...command], { cwd: PACKAGE_ROOT, stdio: "inherit" });
  process.exitCode = status ?? 1;
  return status === 0;
}

/** The first student whose bug has a short example disputes one of its tests, and staff agree. */
async function showDispute(out: string, roster: readonly { id: string; login: string }[]): Promise<void> {
  for (const { id, login } of roster) {
    const file = path.join(PACKAGE_ROOT, out, "results", `${id}.json`);
    const { findings } = JSON.parse(await readFile(file, "utf8")) as Result;
    const {
      title,
      example,
      items: [item] = [],
    } = findings.find((each) => each.example?.expected.includes("\n") === false) ?? {};
    if (!example) continue;
    const lines = [...example.calls, `// Expected ${example.expected}, got ${example.actual}`];
    console.log(`\nA finding of ${login}: ${title}\n\n${lines.map((line) => `  ${line}\n`).join("")}`);
    console.log(`${login} disputes one of its tests, and a marker overrules it:\n`);
    shipshape([
      "adjust",
      out,
      id,
      "--item",
      `${item}=pass`,
      "--reason",
      "The handout allows this reading",
      "--as",
      "marker1",
    ]);
    return;
  }
}

/** `npm start`: makes a class from the course's samples, and grades it as an instructor would. */
export async function main(): Promise<void> {
  const uploads = await sampleUploads();
  const roster = Array.from({ length: CLASS_SIZE }, (_, index) => person(index));
  const times = uploads.map(({ id, isLate }) => `${id},2026-10-0${isLate ? 6 : 5}T18:30+02:00\n`);
  await rm(path.join(PACKAGE_ROOT, FOLDER), { recursive: true, force: true });
  await writeContents(path.join(PACKAGE_ROOT, FOLDER), {
    "submissions.zip": canvasDownload(uploads),
    "roster.csv": `id,name\n${roster.map(({ id, login }) => `${id},${login}\n`).join("")}`,
    "times.csv": `student,submitted\n${times.join("")}`,
    "policy.json": `${JSON.stringify(POLICY, null, 2)}\n`,
  });

  const at = (name: string): string => path.join(FOLDER, name);
  const isGraded = shipshape([
    ...["batch", at("submissions.zip"), "-a", ASSIGNMENT, "--out", at("graded")],
    ...["--roster", at("roster.csv"), "--policy", at("policy.json"), "--times", at("times.csv")],
  ]);
  if (!isGraded) return;
  await showDispute(at("graded"), roster);
  console.log(`\nTo read and mark the class in a browser:\n\n  npx shipshape review ${at("graded")}`);
}
