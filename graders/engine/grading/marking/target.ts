import {
  describeShard,
  entriesOf,
  teamsOf,
  type ClassRecord,
  type Entry,
} from "../../gradebook/class-record.js";
import { Directory } from "../../gradebook/directory.js";
import { InputError } from "../../model/errors.js";
import { groupKey } from "../../model/people.js";

/** Whom a decision is about. */
export interface Target {
  /** The student who was named comes first. */
  entries: [Entry, ...Entry[]];
  /** Set where one decision can stand for a whole group, and so reach members who join later. */
  group?: string;
}

export function findTarget(
  root: string,
  record: ClassRecord,
  word: string,
  wholeGroup: boolean = false,
): Target {
  const exact = record.entries.filter(({ id }) => id === word);
  const [first, ...others] = exact.length > 0 ? exact : new Directory(record.entries).find(word, root);
  if (!first)
    throw new InputError(
      `In ${root}, ${new Directory(record.entries).unknown(word)} The ids are in grades.csv.`,
    );
  const mates = wholeGroup ? teamsOf(record.entries)(first) : [];
  const entries: Target["entries"] = [
    first,
    ...new Set([...others, ...mates].filter((each) => each !== first)),
  ];
  const ours = new Set(entriesOf(record));
  if (!entries.every((entry) => ours.has(entry))) {
    throw new InputError(
      `${root} holds ${describeShard(record.shard)}, and ${word} is in another. Merge the shards, then adjust.`,
    );
  }
  // Only a roster gives a group a name that lasts.
  const { group } = first;
  if (!group || !record.roster?.some((member) => member.group === group)) return { entries };
  const isNamed = groupKey(group) === groupKey(word);
  if (!isNamed && !wholeGroup) return { entries };
  const name = isNamed ? word.trim() : group;
  const members = new Directory(record.entries).find(name, root);
  const isWhole = members.length === entries.length && members.every((each) => entries.includes(each));
  return { entries, group: isWhole ? name : undefined };
}
