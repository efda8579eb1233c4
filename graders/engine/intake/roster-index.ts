import type { Download, Person, RosterMember } from "../model/class-intake.js";
import { groupBy } from "../model/group-by.js";
import { only, People } from "../model/people.js";

function prefixesOf(id: string): string[] {
  return [...id.matchAll(/[-_]/g)].map(({ index }) => id.slice(0, index + 1));
}

/** Looks up the people and groups of a download on a roster. A plain folder's name may be an id, a name or a group. */
export class RosterIndex {
  readonly #roster: People<RosterMember>;
  readonly #prefixes: string[];

  constructor(
    roster: readonly RosterMember[],
    private readonly download: Download,
  ) {
    this.#roster = new People(roster);
    const ids = download.format === "folders" ? download.handIns.map(({ id }) => id) : [];
    const prefixes = [...groupBy(ids.flatMap(prefixesOf), (prefix) => prefix)];
    this.#prefixes = prefixes.filter(([, uses]) => uses.length > ids.length / 2).map(([prefix]) => prefix);
  }

  /** Cloned repositories have names such as ts101-queue-student01. Logins have hyphens too, so only a shared prefix is removed. */
  #withoutPrefixes({ id }: Person): string[] {
    return this.#prefixes.filter((prefix) => id.startsWith(prefix)).map((prefix) => id.slice(prefix.length));
  }

  #nameOf({ id, name }: Person): string | undefined {
    return this.download.format === "folders" ? id : name;
  }

  byId(person: Person): RosterMember | undefined {
    const readings = [[person.id, ...person.otherIds], ...this.#withoutPrefixes(person).map((id) => [id])];
    return readings.map((ids) => only(this.#roster.withId(...ids))).find(Boolean);
  }

  byName(person: Person): RosterMember | undefined {
    return only(this.#roster.withName(this.#nameOf(person)));
  }

  /** The roster's group after which the work is named. */
  groupOf(person: Person): string | undefined {
    const names = [this.#nameOf(person), ...this.#withoutPrefixes(person)];
    return names.map((name) => only(this.#roster.groupsNamed(name))?.[0]?.group).find(Boolean);
  }
}
