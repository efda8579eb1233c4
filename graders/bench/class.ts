import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { availableParallelism, cpus, tmpdir } from "node:os";
import path from "node:path";
import { canvasDownload } from "./canvas-download.js";
import { checkRows, classOf, type Expected } from "./class-rows.js";
import { timeLargeClass } from "./large-class.js";
import { measure, type Measured } from "./measure.js";
import { ASSIGNMENT, contentsOf, loadWorks } from "./submissions.js";

const USUAL_SIZE = 300;
/** The class that memory is compared with is this many times smaller, and the overview's this many larger. */
const FACTOR = 10;

function report(what: string, { seconds, treeMegabytes, mainMegabytes }: Measured): void {
  const memory = treeMegabytes
    ? `, peak ${treeMegabytes} MB in all processes, ${mainMegabytes} MB in the main one`
    : "";
  console.log(`${what}: ${seconds.toFixed(1)} s${memory}`);
}

async function benchmark(folder: string, size: number): Promise<void> {
  const { material, works } = await loadWorks();
  const everyone = classOf(material, works, size);
  const batch = async (students: Expected[], name: string, killWhen?: () => boolean): Promise<Measured> => {
    const download = path.join(folder, `${students.length}.zip`);
    if (!existsSync(download)) await writeFile(download, canvasDownload(students));
    return measure(["batch", download, "-a", ASSIGNMENT, "--out", path.join(folder, name)], killWhen);
  };

  const few = everyone.filter((_student, index) => index % FACTOR === 0);
  report(`${few.length} submissions`, await batch(few, "small"));

  const whole = path.join(folder, "whole");
  const results = path.join(whole, "results");
  const stored = (): number => (existsSync(results) ? readdirSync(results).length : 0);
  const killed = await batch(everyone, "whole", () => stored() >= size / 2);
  assert.ok(stored() < size, "The run ended before it could be killed. Try a larger class.");
  report(`Killed with ${stored()} results stored`, killed);
  const resumed = await batch(everyone, "whole");
  report("Resumed", resumed);
  console.log(
    `${size} submissions in ${Math.round(killed.seconds + resumed.seconds)} s, both start-ups included`,
  );
  console.log(`Right rows: ${await checkRows(whole, everyone)} of ${size}`);

  const [uninterrupted, all] = [contentsOf(path.join(folder, "small", "results")), contentsOf(results)];
  for (const [file, content] of Object.entries(uninterrupted))
    assert.equal(all[file], content, `${file} differs.`);
  console.log(
    `The ${Object.keys(uninterrupted).length} results of the small, unbroken run have the same bytes`,
  );

  const expected = contentsOf(whole);
  report("Again, unchanged", await batch(everyone, "whole"));
  assert.deepEqual(contentsOf(whole), expected, "The unchanged run changed a file.");

  await timeLargeClass(material, whole, path.join(folder, "large"), size * FACTOR);
}

/** `npm run bench -- class [size]`. It stops with an error at the first wrong row or file. */
export async function main([count]: string[]): Promise<void> {
  const size = Number(count ?? USUAL_SIZE);
  assert.ok(
    Number.isInteger(size) && size >= FACTOR,
    `The class size must be a whole number from ${FACTOR}.`,
  );
  console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
  const folder = await mkdtemp(path.join(tmpdir(), "shipshape-bench-"));
  try {
    await benchmark(folder, size);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
