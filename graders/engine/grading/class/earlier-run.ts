// Compares a run with the one that the out folder holds.
import type { ClassRecord, Entry } from "../../gradebook/class-record.js";
import type { Person } from "../../model/class-intake.js";
import { only, People } from "../../model/people.js";
import { count, fewOf } from "../../model/wording.js";
import { fingerprint } from "../../system/fingerprint.js";

export function entryFinder(entries: readonly Entry[]): (person: Person) => Entry | undefined {
  const people = new People(entries);
  return ({ id, otherIds }) => only(people.withId(id, ...otherIds));
}

type Version = Pick<ClassRecord, "assignment" | "fingerprints">;

export function hasCourseChanged(earlier: Version, present: Version): boolean {
  const pointsOf = ({ assignment }: Version): string =>
    fingerprint(assignment.criteria.map(({ id, points }) => [id, points]));
  // Another version of Shipshape may hash the same course differently.
  const isSameEngine = earlier.fingerprints.engine === present.fingerprints.engine;
  const isSameCourse = earlier.fingerprints.course === present.fingerprints.course;
  return pointsOf(earlier) !== pointsOf(present) || (isSameEngine && !isSameCourse);
}

/** A warning, if a run would take grades out of the folder. */
export function droppedStudents(earlier: ClassRecord | undefined, present: ClassRecord): string[] {
  const find = entryFinder(present.entries);
  const dropped = (earlier?.entries ?? []).filter((entry) => entry.work !== undefined && !find(entry)?.work);
  if (dropped.length === 0) return [];
  return [
    `This run drops the grades of ${count(dropped.length, "student")} whose work is not in this download: ${fewOf(dropped.map(({ id }) => id))}. To grade a download of only some students and keep the others, pass --add.`,
  ];
}
