// npm run bench -- regrade [submissions]
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { measure, report } from "./measure.js";
import { ASSIGNMENT, contentsOf, distinctWorks, layOutClass, loadWorks } from "./submissions.js";

const SUBMISSIONS = 30;
const SECRETS = `graders/course/${ASSIGNMENT}`;

interface CourseEdit {
  file: string;
  find: RegExp;
  replace: string;
}

/** Each kind of edit, with the share of a first run that a regrade after it may cost. */
const REGRADES: { what: string; most: number; edits: CourseEdit[] }[] = [
  {
    what: "every hint",
    most: 0.15,
    edits: [
      { file: "rubric.json", find: /"hint": "/g, replace: "$&Look again. " },
      { file: `${SECRETS}/mutants.json`, find: /"hint": "/g, replace: "$&Look again. " },
      { file: `${SECRETS}/hidden/support/hint.ts`, find: /= hint\(\s*"/g, replace: "$&Look again. " },
    ],
  },
  {
    what: "a hidden test",
    most: 0.55,
    edits: [{ file: `${SECRETS}/hidden/Coordinate.test.ts`, find: /\bit\("/, replace: "$&really " }],
  },
];

async function apply(course: string, { file, find, replace }: CourseEdit): Promise<void> {
  const text = await readFile(path.join(course, file), "utf8");
  assert.match(text, find, `The edit of ${file} no longer applies.`);
  await writeFile(path.join(course, file), text.replace(find, replace));
}

export async function main([submissions = `${SUBMISSIONS}`]: string[]): Promise<void> {
  const { works } = await loadWorks();
  const folder = await mkdtemp(path.join(tmpdir(), "shipshape-bench-"));
  try {
    const course = await layOutClass(folder, distinctWorks(works, Number(submissions)));
    const batch = async (out: string): Promise<number> => {
      const options = ["--out", path.join(folder, out), "--course", course, "-a", ASSIGNMENT];
      return (await measure(["batch", path.join(folder, "class"), ...options])).seconds;
    };
    const first = await batch("out");
    report(`A first run of ${submissions} submissions`, first);
    for (const { what, most, edits } of REGRADES) {
      for (const edit of edits) await apply(course, edit);
      const seconds = await batch("out");
      report(
        `After an edit of ${what}`,
        seconds,
        `${Math.round((100 * seconds) / first)}%, at most ${Math.round(most * 100)}%`,
      );

      await rm(path.join(course, ".shipshape-cache"), { recursive: true });
      await batch(what);
      const [regraded, fresh] = [contentsOf(path.join(folder, "out")), contentsOf(path.join(folder, what))];
      for (const [file, content] of Object.entries(fresh))
        assert.equal(regraded[file], content, `${file} differs.`);
      console.log(`  All ${Object.keys(fresh).length} files have the bytes that a fresh run gives.`);
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
