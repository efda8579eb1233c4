import { isDeepStrictEqual } from "node:util";
import type { HandIn, Origin } from "../model/class-intake.js";
import { groupBy } from "../model/group-by.js";
import type { PublicMaterial } from "../model/material.js";
import type { Submission } from "../model/submission.js";
import { readAlone, readCombined, type Attempt } from "./attempts.js";
import { FOLDERS } from "./downloads/folders.js";
import type { Format } from "./downloads/format.js";
import { someOf } from "./names.js";

/** Bounds the search for an earlier attempt with the same files. */
const MOST_COMPARED = 30;

/** A time with no zone is put in order as if it were UTC, whatever this machine's zone is. */
export function instantOf(time: string | undefined): number {
  return time === undefined ? 0 : Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(time) ? time : `${time}Z`);
}

/** Oldest first. */
function attemptsOf(uploads: Attempt): Attempt[] {
  const attempts = groupBy(uploads, ({ submitted, unreadTime }) => submitted ?? unreadTime).values();
  return [...attempts].sort(([a], [b]) => instantOf(a.submitted) - instantOf(b.submitted));
}

function shownTime([{ submitted }]: Attempt): string {
  return submitted === undefined ? "" : ` (${submitted.slice(0, 16).replace("T", " ")})`;
}

function unordered(attempts: readonly Attempt[]): Submission {
  const entries = attempts.map(([{ entry }]) => entry.name).sort();
  const reason = `It is not known which attempt is the latest, since a date cannot be read: ${someOf(entries)}. Keep only the one that should be graded, or download the class again in English.`;
  return { kind: "held", reason, notes: [] };
}

/** Handing in the same files again makes nobody late, so the first attempt that had them gives the time. */
async function firstWithSameFiles(
  attempts: readonly Attempt[],
  workAfter: (attempt: Attempt) => Promise<Submission>,
): Promise<Attempt | undefined> {
  const latest = attempts.at(-1);
  const graded = latest && attempts.length > 1 ? await workAfter(latest) : undefined;
  if (graded?.kind !== "ready") return undefined;
  for (const attempt of attempts.slice(-MOST_COMPARED, -1)) {
    const work = await workAfter(attempt);
    if (work.kind === "ready" && isDeepStrictEqual(work.files, graded.files)) return attempt;
  }
  return undefined;
}

function originOf(attempt: Attempt, format: Format): Origin | undefined {
  if (format.id === FOLDERS) return undefined;
  const [{ id, name, origin }] = attempt;
  const files = origin?.files && attempt.flatMap((upload) => upload.origin?.files ?? []).sort();
  return { lms: format.id, id, name, ...origin, files };
}

/** Of one student's uploads, the latest attempt that has files is graded, with earlier ones if the LMS adds them up. */
export async function handInOf(uploads: Attempt, format: Format, material: PublicMaterial): Promise<HandIn> {
  const attempts = attemptsOf(uploads);
  const withFiles = attempts.filter((attempt) => attempt.some(({ contents }) => contents));
  const chosen = withFiles.at(-1) ?? attempts.at(-1) ?? uploads;
  const [{ id, name, otherIds = [], partners = [], markedLate }] = chosen;
  const handIn = {
    id,
    name,
    otherIds,
    partners,
    markedLate,
    origin: originOf(chosen, format),
    sources: uploads.map(({ entry }) => entry.name),
  };
  if (withFiles.length > 1 && withFiles.some(([{ submitted }]) => submitted === undefined)) {
    return { ...handIn, read: () => Promise.resolve(unordered(withFiles)) };
  }

  const workAfter = (attempt: Attempt): Promise<Submission> =>
    format.uploadsAddUp
      ? readCombined(attempts.slice(0, attempts.indexOf(attempt) + 1), material)
      : readAlone(attempt, material);
  const first = await firstWithSameFiles(withFiles, workAfter);
  const numberOf = (attempt: Attempt): number => attempts.indexOf(attempt) + 1;
  const attempt = attempts.length > 1 ? { chosen: numberOf(chosen), of: attempts.length } : undefined;
  const notes = [
    attempt &&
      `Attempt ${attempt.chosen} of ${attempt.of}${shownTime(chosen)} was taken, as the latest with files.`,
    first &&
      `The graded files were the same at attempt ${numberOf(first)}${shownTime(first)}, so its time counts.`,
  ].filter((note) => note !== undefined);
  const read = async (): Promise<Submission> => {
    const submission = await workAfter(chosen);
    return { ...submission, notes: [...notes, ...submission.notes] };
  };
  return { ...handIn, submitted: (first ?? chosen)[0].submitted, attempt, read };
}
