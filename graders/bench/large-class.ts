import { stat } from "node:fs/promises";
import { Fingerprinter } from "../engine/analysis/similarity/fingerprinter.js";
import { findSimilarPairs } from "../engine/analysis/similarity/search.js";
import type { Entry } from "../engine/gradebook/class-record.js";
import { OutFolder, PATHS } from "../engine/gradebook/out-folder.js";
import type { Material } from "../engine/model/material.js";
import type { FingerprintedWork } from "../engine/model/similarity.js";
import { fingerprint } from "../engine/system/fingerprint.js";
import { measure } from "./measure.js";

const STATEMENTS = [
  ...["x += y;", "if (x > y) return x;", "y = Math.abs(x - y);", "for (const z of [x, y]) x *= z;"],
  ...["while (x < y) x++;", "[x, y] = [y, x];", "x = y % 2 ? x : -x;", "if (!y) throw new Error();"],
  ...["x--;", "y ||= x;", "{ const z = { x, y }; x = z.y; }", "x = String(y).length;"],
  ...["do y /= 2; while (y > x);", "switch (x) { case y: break; }", "y = ~x << y;", "x = ((z) => z)(y);"],
];

/** Code that no other student has. The similarity search merges equal submissions, which would be too easy. */
function ownCode(serial: number): string {
  const body = [...fingerprint(serial)].map((digit) => `  ${STATEMENTS[parseInt(digit, 16)]}\n`).join("");
  return `export function helper(x: number, y: number) {\n${body}}\n`;
}

/** Stores `size` copies of the graded work in `large`, each with some code of its own. */
async function enlarge(
  material: Material,
  graded: OutFolder,
  large: OutFolder,
  size: number,
): Promise<FingerprintedWork[]> {
  const record = await graded.readFinishedRecord();
  const fingerprinter = new Fingerprinter(material.template);
  const entries: Entry[] = [];
  const works: FingerprintedWork[] = [];
  try {
    for (let serial = 0; serial < size; serial++) {
      const id = String(100_001 + serial);
      const work = await graded.requireWork(record.entries[serial % record.entries.length]?.work ?? "");
      const source = { ...work.code?.source, "src/helper.ts": ownCode(serial) };
      const fingerprints = await fingerprinter.fingerprint(source);
      await large.writeWork(id, { ...work, code: { source, fingerprints } });
      entries.push({ id, name: `student${serial + 1}`, otherIds: [], work: id, notes: [], review: [] });
      works.push({ student: id, fingerprints });
    }
  } finally {
    await fingerprinter.close();
  }
  await large.writeRecord({ ...record, entries });
  return works;
}

/** Times the steps after grading, for a class that would take too long to grade. */
export async function timeLargeClass(
  material: Material,
  graded: string,
  folder: string,
  size: number,
): Promise<void> {
  const large = new OutFolder(folder);
  const works = await large.locked(() => enlarge(material, new OutFolder(graded), large, size), console.log);

  const started = performance.now();
  const pairs = findSimilarPairs(works);
  const seconds = (performance.now() - started) / 1000;
  console.log(`Similarity search over ${size} results: ${seconds.toFixed(1)} s, ${pairs.length} pairs`);

  const everything = await measure(["adjust", folder]);
  console.log(
    `Every page of ${size} results: ${everything.seconds.toFixed(1)} s, peak ${everything.treeMegabytes} MB`,
  );
  const one = await measure(["adjust", folder, "100001", "--points", "1", "--reason", "Benchmark"]);
  const megabytes = (await stat(large.pathOf(PATHS.overview))).size / 2 ** 20;
  console.log(
    `One adjustment, with a new overview of ${megabytes.toFixed(1)} MB: ${one.seconds.toFixed(1)} s`,
  );
}
