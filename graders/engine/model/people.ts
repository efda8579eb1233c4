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

  /** Everyone who has this number among their ids, in whichever column. */
  withNumber(id: string): Someone[] {
    return this.#byNumber(numberKey(id));
  }

  /** Ignores the order of the words, letter case, accents and punctuation. */
  withName(name: string | undefined): Someone[] {
    return [...new Set(nameKeys(name).slice(0, 2).flatMap(this.#byName))];
  }

  /**
   * The members of each group that could be meant. Downloads drop symbols, so the letters and digits may do.
   * `asWritten` gives a group's name as the system that wrote `name` would spell it.
   */
  groupsNamed(name: string = "", asWritten: (group: string) => string = String): Someone[][] {
    const nameOf = (person: Someone): string => this.groupOf(person) ?? "";
    const members = new Set(this.#groupKeys(name).flatMap(this.#byGroup));
    const groups = [...groupBy(members, (person) => groupKey(nameOf(person))).values()];
    const exact = groups.filter(([member]) => groupKey(asWritten(nameOf(member))) === groupKey(name));
    return exact.length > 0 ? exact : groups;
  }
}

/** The one who fits, or nobody where several do. */
export function only<Found>(found: readonly Found[]): Found | undefined {
  return found.length === 1 ? found[0] : undefined;
}

/** Whether `text` is two or more of the words, run together in any order. */
function isMadeOf(text: string, words: readonly string[], used: number = 0): boolean {
  if (text === "") return used >= 2;
  return words.some(
    (word, index) =>
      text.startsWith(word) && isMadeOf(text.slice(word.length), words.toSpliced(index, 1), used + 1),
  );
}

/**
 * Whether two names can be one person's. They are the "same" if one is the other, or the other without some
 * words, such as a middle name. They are "similar" if they share a word, as a nickname's surname does.
 */
export function compareNames(
  one: string | undefined,
  other: string | undefined,
): "unknown" | "same" | "similar" | "different" {
  const [a, b] = [wordsOf(one ?? ""), wordsOf(other ?? "")];
  if (a.length === 0 || b.length === 0) return "unknown";
  const isPartOf = (part: string[], whole: string[]): boolean =>
    isMadeOf(part.join(""), whole.slice(-MOST_WORDS));
  if (a.join("") === b.join("") || isPartOf(a, b) || isPartOf(b, a)) return "same";
  return a.some((word) => word.length > 2 && b.includes(word)) ? "similar" : "different";
}

/**
 * Gives a function that removes from an id each prefix that most of `ids` share. Cloned repositories have names
 * such as ts101-queue-student01, and logins have hyphens too, so the name cannot simply be split.
 */
export function prefixRemover(ids: readonly string[]): (id: string) => string[] {
  const prefixes = ids.flatMap((id) => [...id.matchAll(/[-_]/g)].map(({ index }) => id.slice(0, index + 1)));
  const shared = [...groupBy(prefixes, (prefix) => prefix).values()].filter(
    (uses) => uses.length > ids.length / 2,
  );
  return (id) => shared.flatMap(([prefix]) => (id.startsWith(prefix) ? id.slice(prefix.length) : []));
}
