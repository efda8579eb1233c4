import { fillInGradebook } from "../gradebook/export/fill-in.js";
import { assignment } from "../gradebook/class.fixture.js";
import { readTiming } from "../gradebook/timing.js";
import { readClass } from "../intake/class.js";
import { material, saved, zip } from "../intake/intake.fixture.js";
import { listStudents } from "../intake/match.js";
import { readRoster } from "../intake/roster.js";

/**
 * Takes a download from intake to export with no grader in between: each piece of work is a file that holds its score.
 * A name that ends in a slash is a folder.
 */
export async function classOf(
  scores: Record<string, number | string>,
  files: { roster?: string; times?: string } = {},
) {
  const contents = Object.entries(scores).map(([name, score]) =>
    name.endsWith(".yml") ? [name, score] : [name.replace(/\/$/, "/Queue.ts"), `// ${score}\n`],
  );
  const download = await readClass(saved("download.zip", zip(Object.fromEntries(contents))), material);
  const roster = files.roster === undefined ? undefined : await readRoster(saved("roster.csv", files.roster));
  const students = listStudents(download, roster?.members);
  const { entries, warnings } = await readTiming(
    students.map(({ handIn, ...student }) => ({
      ...student,
      work: handIn?.id,
      submitted: handIn?.submitted,
    })),
    { times: files.times && saved("times.csv", files.times) },
    download.format,
  );
  const rows = await Promise.all(
    entries.map(async (entry, index) => {
      const work = await students[index]?.handIn?.read();
      const score = work?.kind === "ready" ? Number(work.files["src/Queue.ts"]?.slice(3)) : null;
      const reasons = [...entry.review, ...(work?.kind === "held" ? [work.reason] : [])].join(" ");
      const outcome = work === undefined ? "missing" : score === null ? "held" : `${score}${reasons && "?"}`;
      return { entry, score, reasons, outcome };
    }),
  );
  /** Writes even the scores that await a review, unless `isFinal`. */
  const exportTo = async (to: string, gradebook: string, isFinal: boolean = false) => {
    const grades = rows.map(({ entry, score, reasons }) => {
      const withheld = score === null || (isFinal && reasons) ? "No final score" : undefined;
      return { entry, score, maxScore: 10, isPenalised: false, cautions: [], withheld };
    });
    const request = { to, gradebook: saved("gradebook.csv", gradebook), scale: false };
    const filled = await fillInGradebook(grades, { assignment, format: download.format }, request);
    return { text: filled.content.toString(), said: filled.warnings.join("\n") };
  };
  return {
    rows,
    /** "id: score", with a "?" where a person should look. */
    outcomes: rows.map(({ entry, outcome }) => `${entry.id}: ${outcome}`),
    times: Object.fromEntries(entries.map(({ id, submitted }) => [id, submitted])),
    warnings: [...(roster?.notes ?? []), ...warnings].join("\n"),
    strays: download.strays,
    exportTo,
  };
}
