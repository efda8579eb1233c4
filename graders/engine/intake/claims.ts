// Decides whose work each hand-in of a download is. Where that is not certain, the claim says why.
import type { DownloadFormat } from "../lms/lms.js";
import { findLms } from "../lms/table.js";
import type { Download, HandIn, Person, RosterMember } from "../model/class-intake.js";
import { groupBy } from "../model/group-by.js";
import { compareNames, groupKey, idKey, only, People, prefixRemover } from "../model/people.js";

const REASONS = {
  notOnRoster: "Not on the roster. Check the id, or add the student to the roster.",
  twoPeople: "The work has one student's id and another student's name. Check the roster.",
  otherName: "The work has the id of a student on the roster, but another name. Check the roster.",
  several:
    "The work could belong to more than one student or group. Give the roster the ids that the download uses.",
  otherGroup:
    "The work is named after one group, and was handed in by someone outside it. Check the roster's groups.",
  studentOrGroup: "The work is named like both a student and another group. Rename its folder, or the group.",
  otherAddress: "The work has this student's name, but another e-mail address. Check the roster.",
  unknownGroup:
    'The work is named after a group that the roster does not have. Add the group to the roster\'s "group" column.',
  groupsNeeded:
    "The work has this student's id, but another name. If that is a group's name, give the roster a \"group\" column, so that every member gets the grade. Otherwise correct the student's name there.",
};
const MATCHED_BY_NAME = "The work was matched to the roster by name.";

interface Owner {
  member?: RosterMember;
  /** Set instead of `member` where the work is named after a whole group. */
  group?: string;
  note?: string;
  /** Why staff should look. */
  doubt?: string;
  /** Whether the work must not be graded until they have. */
  isHeld?: boolean;
  /** Whether students who seem to be missing may share this work. */
  mayBeShared?: boolean;
}

/** A person who is named in the download, and the roster's member or group that they were matched to. */
export interface Claim extends Owner {
  person: Person;
  handIn: HandIn;
}

function addressesOf({ id, otherIds }: Person): string[] {
  return [id, ...otherIds].filter((each) => each.includes("@")).map(idKey);
}

function isIn(member: RosterMember, group: string): boolean {
  return member.group !== undefined && groupKey(member.group) === groupKey(group);
}

function groupsNamed(roster: People<RosterMember>, name: string | undefined): string[] {
  return roster.groupsNamed(name).flatMap(([member]) => member?.group ?? []);
}

/** A plain folder's name may be an id, a group or a student's name, with or without a prefix. */
function folderOwners(roster: People<RosterMember>, people: readonly Person[]): (person: Person) => Owner {
  const removePrefix = prefixRemover(people.map(({ id }) => id));
  return ({ id, otherIds }) => {
    let isAmbiguous = false;
    for (const word of [id, ...removePrefix(id)]) {
      const [members, groups] = [roster.withId(word, ...otherIds), groupsNamed(roster, word)];
      const [member, group] = [only(members), only(groups)];
      if (member && group !== undefined && !isIn(member, group))
        return { member, doubt: REASONS.studentOrGroup };
      if (member) return { member };
      if (group !== undefined) return { group };
      isAmbiguous ||= members.length + groups.length > 0;
    }
    const namesakes = roster.withName(id);
    if (namesakes.length === 1) return { member: namesakes[0], note: MATCHED_BY_NAME };
    return { doubt: isAmbiguous || namesakes.length > 0 ? REASONS.several : REASONS.notOnRoster };
  };
}

/** What the roster has under one person's id and name. */
interface Evidence {
  person: Person;
  withId?: RosterMember;
  /** Whether the id fits several members, and the name does not decide. */
  isIdShared: boolean;
  /** Whether the name is that of `withId`, or one of the two has no name. */
  nameFits: boolean;
  namesakes: RosterMember[];
  groups: string[];
}

function evidenceFor(person: Person, roster: People<RosterMember>, format: DownloadFormat): Evidence {
  const fits = (member: RosterMember): boolean =>
    ["same", "unknown"].includes(compareNames(person.name, member.name));
  // A login that is a number may also be another student's number in the registry.
  const withNumber = format.ownIds ? [] : roster.withNumber(person.id);
  const candidates = withNumber.length > 1 ? withNumber : roster.withId(person.id, ...person.otherIds);
  const withId = only(candidates) ?? only(candidates.filter(fits));
  const namesakes = roster.withName(person.name);
  const isAnothersName = withId !== undefined && namesakes.length > 0 && !namesakes.includes(withId);
  const nameFits = withId !== undefined && fits(withId) && !isAnothersName;
  const groups = roster.groupsNamed(person.name, format.groups?.entryName);
  const isIdShared = !withId && candidates.length > 1;
  return {
    person,
    withId,
    isIdShared,
    nameFits,
    namesakes,
    groups: groups.flatMap(([member]) => member?.group ?? []),
  };
}

/** For an LMS that gives a group a number of its own, which says nothing about who is in it. */
function numberedGroup(
  { person, withId, nameFits, namesakes, groups }: Evidence,
  hasGroups: boolean,
): Owner | undefined {
  if (nameFits && compareNames(person.name, withId?.name) === "same" && groups.length === 0) return undefined;
  if (groups.length > 0)
    return groups.length > 1 ? { doubt: REASONS.several, isHeld: true } : { group: groups[0] };
  return hasGroups && namesakes.length === 0 ? { doubt: REASONS.unknownGroup, isHeld: true } : undefined;
}

function ownerById(evidence: Evidence, format: DownloadFormat, rosterHasIds: boolean): Owner | undefined {
  const { person, withId: member, nameFits, namesakes, groups } = evidence;
  if (!member) return undefined;
  if (groups.some((group) => isIn(member, group))) return { member };
  const likeness = compareNames(person.name, member.name);
  if (groups.length === 1 && likeness !== "same") return { group: groups[0], doubt: REASONS.otherGroup };
  if (!format.ownIds)
    return { member, doubt: namesakes.length > 0 && !nameFits ? REASONS.twoPeople : undefined };
  // Anonymous work has only its number, which may be a named student's number in another system.
  const isAnonymous = person.name === undefined && member.name !== undefined;
  const isOwnNumber = rosterHasIds || (format.ownIds === "exported" && !isAnonymous);
  if (nameFits) return likeness === "same" || isOwnNumber ? { member } : undefined;
  if (namesakes.length > 0) return undefined;
  if (format.groups?.under === "member") return { member, doubt: REASONS.groupsNeeded, mayBeShared: true };
  return likeness === "similar" && rosterHasIds ? { member, doubt: REASONS.otherName } : undefined;
}

function ownerByName(evidence: Evidence, format: DownloadFormat, rosterHasIds: boolean): Owner {
  const { person, withId, isIdShared, namesakes, groups } = evidence;
  if (groups.length === 1) return { group: groups[0] };
  const member = only(namesakes);
  // Where the roster has the LMS's ids, an unknown id is another person, whatever the name.
  if (member && (!rosterHasIds || format.ownIds === "internal")) {
    const hasTwoAddresses = addressesOf(person).length > 0 && addressesOf(member).length > 0;
    const doubt = withId && format.ownIds === "exported" ? REASONS.twoPeople : undefined;
    return { member, note: MATCHED_BY_NAME, doubt: hasTwoAddresses ? REASONS.otherAddress : doubt };
  }
  if (isIdShared || namesakes.length > 1 || groups.length > 1) return { doubt: REASONS.several };
  return {
    doubt:
      format.whyUnlisted?.(person.id) ?? (withId && person.name ? REASONS.otherName : REASONS.notOnRoster),
  };
}

function lmsOwners(
  roster: People<RosterMember>,
  people: readonly Person[],
  format: DownloadFormat,
): (person: Person) => Owner {
  const all = people.map((person) => evidenceFor(person, roster, format));
  const rosterHasIds = all.filter(({ nameFits }) => nameFits).length >= all.length / 2;
  const hasGroups = all.some(({ groups, namesakes }) => groups.length > 0 && namesakes.length === 0);
  const hasOtherNumbers = all.some(({ nameFits, namesakes }) => namesakes.length > 0 && !nameFits);
  return (person) => {
    const evidence = evidenceFor(person, roster, format);
    // A number tells namesakes apart only if the roster surely has the same numbers as the download.
    if (format.ownIds && hasOtherNumbers && evidence.namesakes.length > 1) return { doubt: REASONS.several };
    const group = format.groups?.under === "own-number" ? numberedGroup(evidence, hasGroups) : undefined;
    return group ?? ownerById(evidence, format, rosterHasIds) ?? ownerByName(evidence, format, rosterHasIds);
  };
}

/** Two accounts or two addresses are two people, so neither may claim a member by a name or a login that both have. */
function withoutRivals(claims: Claim[], isFromLms: boolean): Claim[] {
  const byMember = groupBy(claims, ({ member }) => member);
  return claims.map((claim) => {
    const { person, handIn, member, note } = claim;
    if (!member) return claim;
    const rivals = (byMember.get(member) ?? []).filter((other) => other.person.id !== person.id);
    const isForeignAddress = person.id.includes("@") && !addressesOf(member).includes(idKey(person.id));
    const isContested =
      (isFromLms && note !== undefined && rivals.length > 0) ||
      (isForeignAddress && rivals.some((other) => other.person.id.includes("@")));
    return isContested ? { person, handIn, doubt: REASONS.several } : claim;
  });
}

export function claimsOf(download: Download, roster: People<RosterMember> | undefined): Claim[] {
  const claims = download.handIns.flatMap((handIn) =>
    [handIn, ...handIn.partners].map((person) => ({ person, handIn })),
  );
  if (!roster) return claims;
  const people = claims.map(({ person }) => person);
  const format = findLms(download.format)?.download;
  const ownerOf = format ? lmsOwners(roster, people, format) : folderOwners(roster, people);
  return withoutRivals(
    claims.map((claim) => ({ ...claim, ...ownerOf(claim.person) })),
    format !== undefined,
  );
}
