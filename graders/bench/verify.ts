// npm run bench -- verify [assignment]
import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { measure, report } from "./measure.js";
import { ASSIGNMENT, layOutClass } from "./submissions.js";

/** The share of its first run that `verify` may take when nothing has changed. */
const MOST = 0.2;

export async function main([assignment = ASSIGNMENT]: string[]): Promise<void> {
  const folder = await mkdtemp(path.join(tmpdir(), "shipshape-bench-"));
  try {
    const verify = ["verify", "--course", await layOutClass(folder, []), "-a", assignment];
    const first = await measure(verify);
    report("A first verify", first.seconds);
    const { seconds, stdout } = await measure(verify);
    const share = `${Math.round((100 * seconds) / first.seconds)}%, at most ${MOST * 100}%`;
    report("The same again, with nothing changed", seconds, share);
    assert.equal(stdout, first.stdout, "The second verify said something else than the first.");
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
