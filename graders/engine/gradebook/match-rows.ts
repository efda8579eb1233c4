import type { RowIdentity } from "../lms/lms.js";
import { findLms } from "../lms/table.js";
import { groupBy } from "../model/group-by.js";
import { compareNames, groupKey, only, People, prefixRemover } from "../model/people.js";
import type { Entry } from "./class-record.js";

export interface RowMatch {
  entry: Entry;
  /** Why staff should check the match. */
  doubt?: string;
}

/** The ids of the LMSs that the download and the table came from. */
export interface Origins {
  download: string;
  table: string;
}

type Column = "lmsId" | "otherIds" | "name";

/** Rows with the same LMS id are one student. */
function areOneStudent([first, ...others]: readonly RowIdentity[]): boolean {
  return others.every(({ lmsId }) => lmsId !== "" && lmsId === first?.lmsId);
}

function loginsOf({ otherIds }: RowIdentity): string[] {
  return otherIds.filter((id) => /\D/.test(id));
}

function namesDiffer(row: RowIdentity, entry: Entry): boolean {
  return ["similar", "different"].includes(compareNames(row.name, entry.name));
}

/** Whether the download from `lms` had the student's work under the row's id. */
export function wasDownloadedUnder({ lmsId }: RowIdentity, { origins = [] }: Entry, lms: string): boolean {
  return origins.some((origin) => origin.lms === lms && origin.id === lmsId);
}

/** Where the LMS has said whose the work is, a row with another id is someone else's, whatever its name. */
function isAnotherAccount({ lmsId }: RowIdentity, { origins = [], group }: Entry, table: string): boolean {
  const accounts = origins.filter(({ lms }) => lms === table).map(({ id }) => ({ id, otherIds: [] }));
  return (
    lmsId !== "" &&
    group === undefined &&
    accounts.length > 0 &&
    new People(accounts).withId(lmsId).length === 0
  );
}

/** Whether the row has one of the ids that the student has apart from the download's own number. */
function hasListedId(row: RowIdentity, { id, otherIds, work, origins = [] }: Entry): boolean {
  const numbers = [work, ...origins.map((origin) => origin.id)];
  const listed = [id, ...otherIds].filter((each) => !numbers.includes(each));
  return new People([{ id: "", otherIds: listed }]).withId(...row.otherIds).length > 0;
}

/** Finds the students whom one column of a row could mean. Two systems may give one number to different people. */
function finder(entries: readonly Entry[], origins: Origins): (row: RowIdentity, column: Column) => Entry[] {
  const people = new People(entries);
  const download = findLms(origins.download)?.download;
  const isSameLms = origins.download === origins.table;
  const removePrefix = prefixRemover(download ? [] : [...new Set(entries.flatMap(({ work }) => work ?? []))]);
  const repositories = new People(
    entries.map((entry) => ({
      id: "",
      otherIds: removePrefix(entry.id).filter((id) => /\D/.test(id)),
      entry,
    })),
  );

  const isSamePerson = (row: RowIdentity, column: Column, entry: Entry): boolean => {
    const likeness = compareNames(row.name, entry.name);
    if (likeness === "unknown" && isSameLms && download?.ownIds === "internal")
      return hasListedId(row, entry);
    const mayBeGroup = isSameLms && download?.groups?.under === "own-number";
    if (likeness === "unknown") return !(mayBeGroup && row.group && entry.name && !entry.group);
    if (likeness === "same") return true;
    if (people.withName(row.name).length > 0) return false;
    if (column === "lmsId") return isSameLms ? !mayBeGroup : !download?.ownIds && likeness === "similar";
    return !download?.ownIds || people.withId(...loginsOf(row)).includes(entry);
  };
  /** A login or address that is another student's outweighs a number or a name, unless the LMS gave this student's work that number. */
  const hasAnothersLogin = (row: RowIdentity, entry: Entry): boolean => {
    const owners = people.withId(...loginsOf(row));
    const isOwnAccount = entry.group === undefined && wasDownloadedUnder(row, entry, origins.table);
    return owners.length > 0 && !owners.includes(entry) && !isOwnAccount;
  };
  const find = (row: RowIdentity, column: Column): Entry[] => {
    if (column === "name") return people.withName(row.name);
    const ids = [row[column]].flat();
    const found = people.withId(...ids);
    const fitting = found.length > 0 ? found : repositories.withId(...ids).map(({ entry }) => entry);
    return fitting.filter((entry) => isSamePerson(row, column, entry));
  };
  return (row, column) =>
    find(row, column).filter(
      (entry) => !isAnotherAccount(row, entry, origins.table) && !hasAnothersLogin(row, entry),
    );
}

/** With no roster, a group's work is one entry that has the group's name. */
function matchGroups<Row extends RowIdentity>(
  rows: readonly Row[],
  entries: readonly Entry[],
  origins: Origins,
): Map<Row, RowMatch> {
  const entryName = findLms(origins.download)?.download?.groups?.entryName ?? String;
  const groups = new People(entries, ({ name, group }) => (group === undefined ? name : undefined));
  const entryOf = (row: Row): Entry | undefined =>
    only(groups.groupsNamed(entryName(row.group ?? "")).flat());
  const matches = new Map<Row, RowMatch>();
  for (const [entry, members] of groupBy(rows, entryOf)) {
    const isOneGroup = new Set(members.map(({ group = "" }) => groupKey(group))).size === 1;
    if (entry && isOneGroup) for (const row of members) matches.set(row, { entry });
  }
  return matches;
}

function doubtAbout(row: RowIdentity, entry: Entry, column: Column): string | undefined {
  if (column === "name") return "Matched by name alone";
  return namesDiffer(row, entry)
    ? "Matched by id, though the work has another name. If it is a group's, grade with a --roster that has the groups"
    : undefined;
}

/**
 * Matches the rows of an LMS's table to students by the most reliable column first, and only where one row fits
 * one student. The LMS's own id comes first only if the download came from that LMS.
 */
export function matchRows<Row extends RowIdentity>(
  rows: readonly Row[],
  entries: readonly Entry[],
  origins: Origins,
): Map<Row, RowMatch> {
  const find = finder(entries, origins);
  const matches = matchGroups(rows, entries, origins);
  const taken = new Set([...matches.values()].map(({ entry }) => entry));
  const ids: Column[] = origins.download === origins.table ? ["lmsId", "otherIds"] : ["otherIds", "lmsId"];
  for (const column of [...ids, "name" as const]) {
    const entryOf = (row: Row): Entry | undefined =>
      only(find(row, column).filter((each) => !taken.has(each)));
    const open = rows.filter((row) => !matches.has(row));
    for (const [entry, claimants] of groupBy(open, entryOf)) {
      if (!entry || !areOneStudent(claimants)) continue;
      for (const row of claimants) matches.set(row, { entry, doubt: doubtAbout(row, entry, column) });
      taken.add(entry);
    }
  }
  return matches;
}
