// Decides whose feedback goes into each folder of a feedback zip.
import type { Origin } from "../../model/class-intake.js";
import { groupBy } from "../../model/group-by.js";
import { compareNames, groupKey } from "../../model/people.js";
import type { Entry } from "../class-record.js";
import type { Grade } from "./grade.js";
import { label, type Warnings } from "./warnings.js";

export interface Recipient {
  folder: string;
  /** The students whom the folder reaches, as far as the class knows them. */
  entries: [Entry, ...Entry[]];
  /** Set where the folder may be a group's, so that it must not get one member's own page. */
  group?: string;
}

function isOwnFolder({ name, group }: Entry, origin: Origin): boolean {
  if (group === undefined) return true;
  // A group's folder may be named after the member who handed in as well.
  const namesGroup = groupKey(origin.name ?? "").includes(groupKey(group));
  return !namesGroup && compareNames(origin.name, name) === "same";
}

/** Why a student's page goes nowhere, if so. `open` are their reasons for review that staff have not dismissed. */
function whyNoPage(
  { entry, withheld }: Grade,
  origins: readonly Origin[],
  open: readonly string[],
): string | undefined {
  if (withheld !== undefined) return withheld;
  if (origins.length === 0) return "The download has no folder of theirs to name the page after";
  if (origins.every(({ folder }) => folder === undefined)) return "A zip cannot reach the default group";
  if (origins.filter((origin) => isOwnFolder(entry, origin)).length > 1)
    return "Several accounts handed in as this student. Correct the roster";
  const isNamedAlike = origins.every(({ name }) => compareNames(name, entry.name) === "same");
  return entry.review.some((reason) => open.includes(reason)) && !isNamedAlike
    ? 'It is not certain whose work this is. Correct the roster, or sign it off with "adjust --dismiss"'
    : undefined;
}

/** A folder gets a page only if that of everyone whom it reaches is ready. */
export function recipientsOf(
  students: readonly { grade: Grade; openReasons: readonly string[] }[],
  lms: string,
  warnings: Warnings,
): Recipient[] {
  const places = students.flatMap(({ grade, openReasons }) => {
    const { entry } = grade;
    const origins = (entry.origins ?? []).filter((origin) => origin.lms === lms);
    const why = whyNoPage(grade, origins, openReasons);
    if (why !== undefined) warnings.add(`No page written. ${why}`, label(entry.id, entry.name));
    return origins.map((origin) => ({ entry, origin, isReady: why === undefined }));
  });
  return [...groupBy(places, ({ origin }) => origin.id).values()].flatMap((sharing): Recipient | [] => {
    const [{ entry, origin }, ...others] = sharing;
    const ready = sharing.filter(({ isReady }) => isReady);
    if (origin.folder === undefined || ready.length < sharing.length) {
      for (const { entry: member } of ready)
        warnings.add("No page written. That of another member is not ready", label(member.id, member.name));
      return [];
    }
    const isOwn = others.length === 0 && isOwnFolder(entry, origin);
    return {
      folder: origin.folder,
      entries: [entry, ...others.map((other) => other.entry)],
      group: isOwn ? undefined : (entry.group ?? origin.name ?? origin.id),
    };
  });
}
