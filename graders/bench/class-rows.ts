import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { judgesOwnTests } from "../engine/criteria/kinds.js";
import type { Sample } from "../engine/model/edits.js";
import type { Material } from "../engine/model/material.js";
import type { Result } from "../engine/model/result.js";
import type { Packing, Upload } from "./canvas-download.js";
import { distinct, distinctWorks, hangingWork, type Work } from "./submissions.js";

const ODD_PACKINGS: Packing[] = ["wrapped", "zipInZip", "fromWindows", "loose"];
const EVERY = { oddlyPacked: 3, hanging: 25, corrupt: 50 };

export interface Expected extends Upload {
  sample: Sample;
}

function packingAt(index: number): Packing {
  if (index % EVERY.corrupt === 7) return "corrupt";
  return (index % EVERY.oddlyPacked === 0 && ODD_PACKINGS[index % ODD_PACKINGS.length]) || "plain";
}

/** A third are oddly packed, one in 25 hangs and one in 50 is corrupt. */
export function classOf(material: Material, works: readonly Work[], size: number): Expected[] {
  const hanging = hangingWork(material);
  return distinctWorks(works, size).map((work, index) => ({
    ...(index % EVERY.hanging === 2 ? { ...hanging, files: distinct(hanging.files, index) } : work),
    id: String(10_001 + index),
    login: `student${index + 1}`,
    packing: packingAt(index),
  }));
}

function checkVerdict({ criteria }: Result, sample: Sample, where: string): void {
  for (const { id, kind, score, maxScore, items } of criteria) {
    const isUnjudged = !sample.ownTests && judgesOwnTests({ kind });
    if (isUnjudged || sample.mayLose.includes(id)) continue;
    const statuses = items.map(({ status }) => status).filter((status) => status !== "passed");
    assert.equal(
      score !== maxScore,
      sample.loses.includes(id),
      `${where}, ${id}: ${score} (${statuses.join()})`,
    );
  }
}

/** Checks that each row has its sample's expected result, however the submission was packed. */
export async function checkRows(out: string, students: readonly Expected[]): Promise<number> {
  const rows = parse<Record<string, string>>(await readFile(path.join(out, "grades.csv")), { columns: true });
  assert.deepEqual(
    rows.map(({ student }) => student),
    students.map(({ id }) => id),
  );
  const scores = new Map<string, string | undefined>();
  for (const [index, { id, sample, packing }] of students.entries()) {
    const { status, score } = rows[index] ?? {};
    const where = `${id} (${sample.id}, ${packing})`;
    const result = JSON.parse(await readFile(path.join(out, "results", `${id}.json`), "utf8")) as Result;
    const expected = packing === "corrupt" ? ["needs-review", ""] : ["graded", String(result.score)];
    assert.deepEqual([status, score], expected, `${where}: ${status}. ${result.review.join(" ")}`);
    if (packing === "corrupt") continue;
    checkVerdict(result, sample, where);
    assert.equal(score, scores.get(sample.id) ?? score, `${where} differs from an equal submission.`);
    scores.set(sample.id, score);
  }
  return rows.length;
}
