import { isDeepStrictEqual } from "node:util";
import { findLms } from "../lms/table.js";
import type { Download, HandIn, Person, RosterMember, Student } from "../model/class-intake.js";
import { groupBy } from "../model/group-by.js";
import { groupKey } from "../model/people.js";
import type { Submission } from "../model/submission.js";
import { instantOf } from "./hand-in.js";
import { someOf } from "./names.js";
import { RosterIndex } from "./roster-index.js";
import { byId, withSafeIds } from "./safe-ids.js";

const TWO_PEOPLE = "The work has this student's id and another student's name. Check the roster.";
const NOT_ON_ROSTER = "Not on the roster. Check the id, or add the student to the roster.";
const MATCHED_BY_NAME = "The work was matched to the roster by name.";

/** A person who is named in the download, and the roster's member or group that they were matched to. */
interface Claim extends Pick<Student, "notes" | "review"> {
  person: Person;
  handIn: HandIn;
  member?: RosterMember;
  /** Set instead of `member` where the work is named after a whole group. */
  group?: string;
}

interface Row {
  student: Student;
  handIns: HandIn[];
}

function claimsOf(download: Download, roster: readonly RosterMember[] | undefined): Claim[] {
  const index = new RosterIndex(roster ?? [], download);
  const people = download.handIns.flatMap((handIn) =>
    [handIn, ...handIn.partners].map((person) => ({ person, handIn })),
  );
  const withId = (person: Person): RosterMember | undefined =>
    findLms(download.format)?.download?.numbersGroups && index.groupOf(person)
      ? undefined
      : index.byId(person);
  // Where the roster holds the LMS's ids, an unknown id is another person, whatever the name.
  const trustsNames =
    download.format === "folders" || people.filter(({ person }) => withId(person)).length < people.length / 2;
  return people.map(({ person, handIn }): Claim => {
    const claim = { person, handIn, notes: [], review: [] };
    const [member, namesake, group] = [withId(person), index.byName(person), index.groupOf(person)];
    if (member && namesake && namesake !== member) return { ...claim, member, review: [TWO_PEOPLE] };
    if (member) return { ...claim, member };
    if (group !== undefined) return { ...claim, group };
    if (namesake && trustsNames) return { ...claim, member: namesake, notes: [MATCHED_BY_NAME] };
    return { ...claim, review: roster ? [NOT_ON_ROSTER] : [] };
  });
}

function rowOf(claims: [Claim, ...Claim[]]): Row {
  const [{ person, member, handIn, notes, review }] = claims;
  const team =
    handIn.partners.length > 0 ? [handIn, ...handIn.partners].map(({ id }) => id).join(" + ") : undefined;
  const ids = [...claims.map((claim) => claim.person), ...(member ? [member] : [])].flatMap(
    ({ id, otherIds }) => [id, ...otherIds],
  );
  const otherIds = [...new Set(ids)].filter((id) => id !== person.id);
  return {
    student: {
      id: person.id,
      name: member?.name ?? person.name,
      otherIds,
      group: member?.group ?? team,
      notes,
      review,
    },
    handIns: claims.map((claim) => claim.handIn),
  };
}

function workIn(submission: Submission): unknown {
  return submission.kind === "ready" ? submission.files : submission.reason;
}

/** Merges the hand-ins of one student or group. If their files are equal the earliest counts, and otherwise the work is held. */
function asOne(handIns: readonly HandIn[]): HandIn | undefined {
  const [first, ...others] = [...new Set(handIns)].sort(
    (a, b) =>
      instantOf(a.submitted) - instantOf(b.submitted) ||
      Number(a.markedLate) - Number(b.markedLate) ||
      byId(a, b),
  );
  if (!first || others.length === 0) return first;
  const read = async (): Promise<Submission> => {
    const submission = await first.read();
    for (const other of others) {
      if (isDeepStrictEqual(workIn(await other.read()), workIn(submission))) continue;
      const reason = `Different work was handed in as ${someOf([first.id, other.id])}, which count as one student or group. Keep only the one that should be graded, or correct the roster.`;
      return { kind: "held", reason, notes: [] };
    }
    return submission;
  };
  return { ...first, sources: [first, ...others].flatMap(({ sources }) => sources), read };
}

/** Gives a group's members, or a student who works alone, their one hand-in. */
function shareWork(team: readonly Row[], underGroupName: readonly HandIn[]): void {
  const handIn = asOne([...team.flatMap(({ handIns }) => handIns), ...underGroupName]);
  for (const { student, handIns } of team) {
    student.handIn = handIn;
    if (!handIn || handIns.length > 0) continue;
    student.notes.push(`This is the work of the group ${student.group}, handed in as ${handIn.id}.`);
  }
}

/** One student for each member of the roster and for each person who handed in, sorted by id. */
export function listStudents(download: Download, roster?: readonly RosterMember[]): Student[] {
  const claims = claimsOf(download, roster);
  const personal = groupBy(
    claims.filter(({ group }) => group === undefined),
    ({ member, person }) => member ?? person.id,
  );
  const absent = (roster ?? []).filter((member) => !personal.has(member));
  const rows = [
    ...[...personal.values()].map(rowOf),
    ...absent.map((member): Row => ({ student: { ...member, notes: [], review: [] }, handIns: [] })),
  ];
  const teams = groupBy(rows, (row) => (row.student.group === undefined ? row : groupKey(row.student.group)));
  const groupClaims = claims.flatMap(({ group, handIn }) =>
    group === undefined ? [] : [{ key: groupKey(group), handIn }],
  );
  for (const [key, team] of teams)
    shareWork(
      team,
      groupClaims.filter((claim) => claim.key === key).map(({ handIn }) => handIn),
    );
  return withSafeIds(rows.map(({ student }) => student)).sort(byId);
}
