import type { Download, Person, RosterMember } from "../model/class-intake.js";
import { groupBy } from "../model/group-by.js";
import { headingKey } from "../system/read-csv.js";
import { fold } from "./names.js";

type KeysOf = (person: Person) => string[];

function idsOf({ id, otherIds }: Person): string[] {
  return [id, ...otherIds];
}

/** Without the zeros that a spreadsheet drops, or an e-mail address's domain. */
function looseId(id: string): string {
  return fold(id).replace(/^0+(?=\d+$)|@.*/s, "");
}

/** The words run together in each order that a name is written in: "Two, Student" is Canvas's "twostudent". */
function nameKeys(name: string | undefined): string[] {
  const words = (name ?? "")
    .split(/[\s,_]+/)
    .map(headingKey)
    .filter(Boolean)
    .slice(0, 8);
  return words.map((_, first) => [...words.slice(first), ...words.slice(0, first)].join(""));
}

/** Gives the one member who has any of the keys. Where two have, it gives nobody. */
function finder(
  roster: readonly RosterMember[],
  keysOf: KeysOf,
): (keys: string[]) => RosterMember | undefined {
  const index = groupBy(
    roster.flatMap((member) => keysOf(member).map((key) => ({ key, member }))),
    ({ key }) => key,
  );
  return (keys) => {
    const found = new Set(keys.flatMap((key) => index.get(key) ?? []).map(({ member }) => member));
    return found.size === 1 ? [...found][0] : undefined;
  };
}

function prefixesOf(id: string): string[] {
  return [...id.matchAll(/[-_]/g)].map(({ index }) => id.slice(0, index + 1));
}

/** Looks up the people and groups of a download on a roster. */
export class RosterIndex {
  readonly #byOwnId: (keys: string[]) => RosterMember | undefined;
  readonly #byAnyId: (keys: string[]) => RosterMember | undefined;
  readonly #byLooseId: (keys: string[]) => RosterMember | undefined;
  readonly #byName: (keys: string[]) => RosterMember | undefined;
  readonly #groups: Map<string, string>;
  readonly #prefixes: string[];

  constructor(
    roster: readonly RosterMember[],
    private readonly download: Download,
  ) {
    this.#byOwnId = finder(roster, ({ id }) => [id]);
    this.#byAnyId = finder(roster, (member) => idsOf(member).map(fold));
    this.#byLooseId = finder(roster, (member) => idsOf(member).map(looseId));
    this.#byName = finder(roster, ({ name }) => nameKeys(name));
    this.#groups = new Map(
      roster.flatMap(({ group }) => (group === undefined ? [] : [[groupKey(group), group]])),
    );
    const ids = download.format === "folders" ? download.handIns.map(({ id }) => id) : [];
    const prefixes = [...groupBy(ids.flatMap(prefixesOf), (prefix) => prefix)];
    this.#prefixes = prefixes.filter(([, uses]) => uses.length > ids.length / 2).map(([prefix]) => prefix);
  }

  /** Cloned repositories are called ts101-queue-student01. Logins hold hyphens too, so only a shared prefix goes. */
  #tailsOf({ id }: Person): string[] {
    return this.#prefixes.filter((prefix) => id.startsWith(prefix)).map((prefix) => id.slice(prefix.length));
  }

  #nameOf({ id, name }: Person): string | undefined {
    return this.download.format === "folders" ? id : name;
  }

  byId(person: Person): RosterMember | undefined {
    const ids = idsOf(person);
    return (
      this.#byOwnId([person.id]) ??
      this.#byAnyId(ids.map(fold)) ??
      this.#byLooseId(ids.map(looseId)) ??
      this.#tailsOf(person)
        .map((tail) => this.#byLooseId([looseId(tail)]))
        .find(Boolean)
    );
  }

  byName(person: Person): RosterMember | undefined {
    return this.#byName(nameKeys(this.#nameOf(person)).slice(0, 1));
  }

  /** The roster's group after which the work is named. */
  groupOf(person: Person): string | undefined {
    const names = [this.#nameOf(person) ?? [], this.#tailsOf(person)].flat();
    return names.map((name) => this.#groups.get(groupKey(name))).find(Boolean);
  }
}

/** Equal for "Team A", "team a" and Canvas's "teama". */
export function groupKey(group: string): string {
  return fold(group).replace(/[\s_-]+/g, "");
}
