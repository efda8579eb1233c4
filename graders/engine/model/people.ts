// The one place that decides whether two ids, names or group names stand for the same person or group.
import type { RosterMember } from "./class-intake.js";
import { groupBy } from "./group-by.js";

const MOST_WORDS = 8;

export function idKey(id: string): string {
  return id.normalize("NFC").toUpperCase().toLowerCase();
}

/** A spreadsheet turns 00123 into 123, or into 123.0. */
function numberKey(id: string): string {
  return /^0*(\d+)(\.0+)?$/.exec(id)?.[1] ?? "";
}

function loginKey(id: string): string {
  const login = idKey(id).replace(/@.*/s, "");
  return numberKey(login) || login;
}

function idsOf({ id, otherIds }: RosterMember): string[] {
  return [id, ...otherIds];
}

function hasAddress(ids: readonly string[], login: string): boolean {
  return ids.some((id) => id.includes("@") && loginKey(id) === login);
}

/** Drops letter case and accents, but keeps the marks that other scripts write their vowels with. */
function plain(text: string): string {
  return idKey(text)
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "");
}

function wordsOf(text: string): string[] {
  return plain(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** An LMS may run a name's words together, starting at any of them: "Student Two" becomes "twostudent". */
function nameKeys(name: string = ""): string[] {
  const words = wordsOf(name).slice(0, MOST_WORDS);
  const rotations = words.map((_, first) => [...words.slice(first), ...words.slice(0, first)].join(""));
  return [words.toSorted().join(" "), ...rotations];
}

/** Equal for "Team A", "team-a" and "TeamA.", but not for "Team 1.1" and "Team 11". */
export function groupKey(group: string): string {
  const parts = plain(group).match(/\d+|[^\d\p{P}\s]+/gu) ?? [group];
  return parts.join(" ").replace(/(?<!\d) | (?!\d)/g, "");
}

function indexBy<Item>(items: readonly Item[], keysOf: (item: Item) => string[]): (key: string) => Item[] {
  const pairs = items.flatMap((item) => [...new Set(keysOf(item))].map((key) => ({ key, item })));
  const index = groupBy(pairs, ({ key }) => key);
  return (key) => (key === "" ? [] : (index.get(key) ?? []).map(({ item }) => item));
}

/** Looks people up in one list. Each look-up gives everyone who fits, so that the caller can refuse to guess. */
export class People<Someone extends RosterMember> {
  readonly #byOwnId: (key: string) => Someone[];
  readonly #byId: (key: string) => Someone[];
  readonly #byNumber: (key: string) => Someone[];
  readonly #byLogin: (key: string) => Someone[];
  readonly #byName: (key: string) => Someone[];
  readonly #byGroup: (key: string) => Someone[];

  constructor(
    people: readonly Someone[],
    private readonly groupOf: (person: Someone) => string | undefined = ({ group }) => group,
  ) {
    this.#byOwnId = indexBy(people, ({ id }) => [id]);
    this.#byId = indexBy(people, (person) => idsOf(person).map(idKey));
    this.#byNumber = indexBy(people, (person) => idsOf(person).map(numberKey));
    this.#byLogin = indexBy(people, (person) => idsOf(person).map(loginKey));
    this.#byName = indexBy(people, ({ name }) => nameKeys(name));
    this.#byGroup = indexBy(people, (person) => this.#groupKeys(groupOf(person) ?? ""));
  }

  #groupKeys(group: string): string[] {
    return [groupKey(group), wordsOf(group).join("")];
  }

  /**
   * Those whom one person's ids fit most exactly: as their own id, as any id in any letter case, as a number, and
   * last as the login of an e-mail address. Two addresses that differ only in the domain are two people.
   */
  withId(...ids: string[]): Someone[] {
    const withLogin = (login: string): Someone[] =>
      this.#byLogin(login).filter((person) => !(hasAddress(ids, login) && hasAddress(idsOf(person), login)));
    const found = [
      ids.slice(0, 1).flatMap(this.#byOwnId),
      ids.map(idKey).flatMap(this.#byId),
      ids.map(numberKey).flatMap(this.#byNumber),
      ids.map(loginKey).flatMap(withLogin),
    ];
    return [...new Set(found.find((people) => people.length > 0))];
  }

  /** Ignores the order of the words, letter case, accents and punctuation. */
  withName(name: string | undefined): Someone[] {
    return [...new Set(nameKeys(name).slice(0, 2).flatMap(this.#byName))];
  }

  /** The members of each group that could be meant. Downloads drop symbols, so the letters and digits may do. */
  groupsNamed(name: string = ""): Someone[][] {
    const members = new Set(this.#groupKeys(name).flatMap(this.#byGroup));
    const groups = groupBy(members, (person) => groupKey(this.groupOf(person) ?? ""));
    const exact = groups.get(groupKey(name));
    return exact ? [exact] : [...groups.values()];
  }
}

/** The one who fits, or nobody where several do. */
export function only<Found>(found: readonly Found[]): Found | undefined {
  return found.length === 1 ? found[0] : undefined;
}
