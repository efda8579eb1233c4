import { isDeepStrictEqual } from "node:util";
import type { Download, HandIn, Origin, Person, RosterMember, Student } from "../model/class-intake.js";
import { groupBy } from "../model/group-by.js";
import { groupKey, People } from "../model/people.js";
import type { Submission } from "../model/submission.js";
import { claimsOf, type Claim } from "./claims.js";
import { instantOf } from "./hand-in.js";
import { someOf } from "./names.js";
import { byId, withSafeIds } from "./safe-ids.js";

const MAY_BE_IN_GROUP =
  'Some work seems to be a group\'s. If this student is in that group, give the roster a "group" column.';

interface Row {
  student: Student;
  handIns: HandIn[];
}

function distinct(texts: readonly (string | undefined)[]): string[] {
  return [...new Set(texts)].filter((text) => text !== undefined);
}

/** The download's ids for someone, unless the roster has given one to somebody else. No id may mean two people. */
function ownIds({ person, member }: Claim, roster: People<RosterMember>): Person {
  const isAnothers = (id: string): boolean => roster.withId(id).some((other) => other !== member);
  if (!isAnothers(person.id)) return { ...person, otherIds: person.otherIds.filter((id) => !isAnothers(id)) };
  // A member of the roster keeps their id, so work that is not theirs needs another.
  const isTaken = roster.withId(person.id).some(({ id }) => id === person.id);
  const prefix = person.name ?? (isTaken ? "unmatched" : undefined);
  const id = member?.id ?? (prefix === undefined ? person.id : `${prefix}_${person.id}`);
  return { id, otherIds: [] };
}

function heldFor(handIn: HandIn, reason: string): HandIn {
  return { ...handIn, read: () => Promise.resolve({ kind: "held", reason, notes: [] }) };
}

/** A partner has no place of their own in the download. */
function originsOf(claims: readonly Claim[]): Origin[] | undefined {
  const origins = claims.flatMap(({ person, handIn }) => (person === handIn && handIn.origin) || []);
  return origins.length > 0 ? origins : undefined;
}

function rowOf(claims: [Claim, ...Claim[]], roster: People<RosterMember>): Row {
  const [{ person, member, handIn }] = claims;
  const team =
    handIn.partners.length > 0 ? [handIn, ...handIn.partners].map(({ id }) => id).join(" + ") : undefined;
  const known = [...claims.map((claim) => ownIds(claim, roster)), ...(member ? [member] : [])];
  const [id = person.id, ...otherIds] = distinct(known.flatMap((each) => [each.id, ...each.otherIds]));
  return {
    student: {
      id,
      name: member?.name ?? person.name,
      otherIds,
      group: member?.group ?? team,
      origins: originsOf(claims),
      notes: distinct(claims.map(({ note }) => note)),
      review: distinct(claims.map(({ doubt, isHeld }) => (isHeld ? undefined : doubt))),
    },
    handIns: claims.map((claim) => (claim.isHeld ? heldFor(claim.handIn, claim.doubt ?? "") : claim.handIn)),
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

/** Letter case, spaces and hyphens vary by accident. Other punctuation may tell two groups apart. */
function doubtAboutSpelling(team: readonly Row[]): string | undefined {
  const groups = distinct(team.map(({ student }) => student.group)).sort();
  const spellings = groupBy(groups, (group) => group.match(/[^\p{L}\p{M}\p{N}\p{Pd}\s_]/gu)?.join(""));
  if (spellings.size < 2) return undefined;
  return `The roster's groups ${someOf(groups.map((group) => `"${group}"`))} were taken as one. Spell them alike, or give them different names.`;
}

/** Gives a group's members, or a student who works alone, their one hand-in. Doubt about it concerns them all. */
function shareWork(team: readonly Row[], underGroupName: readonly Claim[]): void {
  const handIn = asOne([
    ...team.flatMap(({ handIns }) => handIns),
    ...underGroupName.map((claim) => claim.handIn),
  ]);
  if (!handIn) return;
  const doubts = distinct([
    ...team.flatMap(({ student }) => student.review),
    ...underGroupName.map(({ doubt }) => doubt),
    doubtAboutSpelling(team),
  ]).sort();
  const shared = originsOf(underGroupName);
  for (const { student, handIns } of team) {
    student.handIn = handIn;
    if (shared) student.origins = [...(student.origins ?? []), ...shared];
    // Those who handed in together are each named by the download, so one's doubt is not the other's.
    if (handIns.every(({ partners }) => partners.length === 0)) student.review = doubts;
    if (handIns.length > 0) continue;
    student.notes.push(`This is the work of the group ${student.group}, handed in as ${handIn.id}.`);
  }
}

/** One student for each member of the roster and for each person who handed in, sorted by id. */
export function listStudents(download: Download, members?: readonly RosterMember[]): Student[] {
  const roster = new People(members ?? []);
  const claims = claimsOf(download, members && roster);
  const personal = groupBy(
    claims.filter(({ group }) => group === undefined),
    ({ member, person }) => member ?? person.id,
  );
  const absent = (members ?? []).filter((member) => !personal.has(member)).sort(byId);
  const rows = [
    ...[...personal.values()].map((own) => rowOf(own, roster)),
    ...absent.map((member): Row => ({ student: { ...member, notes: [], review: [] }, handIns: [] })),
  ];
  const teams = groupBy(rows, (row) => (row.student.group === undefined ? row : groupKey(row.student.group)));
  const groupClaims = groupBy(claims, ({ group }) => group && groupKey(group));
  for (const [key, team] of teams) shareWork(team, (typeof key === "string" && groupClaims.get(key)) || []);
  const students = rows.map(({ student }) => student);
  if (claims.some(({ mayBeShared }) => mayBeShared)) {
    for (const student of students)
      if (!student.handIn && !student.group) student.review.push(MAY_BE_IN_GROUP);
  }
  return withSafeIds(students).sort(byId);
}
