import { InputError } from "../model/errors.js";
import { didYouMean, listOf, shorten } from "../model/wording.js";
import type { Entry } from "./class-record.js";

/** Equal for "Núñez, José" and "jose nunez". */
function nameKey(name: string): string {
  const letters = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (letters.match(/[\p{L}\p{N}]+/gu) ?? []).sort().join(" ");
}

function idKey(id: string): string {
  return id.normalize("NFC").toLowerCase();
}

/** A spreadsheet turns 00123 into 123, or into 123.0. */
function numberKey(id: string): string {
  return /^0*(\d+)(\.0+)?$/.exec(id)?.[1] ?? "";
}

class Index {
  readonly #entries: Map<string, Set<Entry>> = new Map();

  constructor(
    entries: readonly Entry[],
    wordsOf: (entry: Entry) => (string | undefined)[],
    private readonly keyOf: (word: string) => string,
  ) {
    for (const entry of entries) {
      for (const key of wordsOf(entry).map((word) => keyOf(word ?? ""))) {
        if (key !== "") this.#entries.set(key, (this.#entries.get(key) ?? new Set<Entry>()).add(entry));
      }
    }
  }

  get(word: string): Entry[] {
    return [...(this.#entries.get(this.keyOf(word)) ?? [])];
  }
}

function firstFound(indexes: readonly Index[], word: string): Entry[] {
  return indexes.map((index) => index.get(word)).find((found) => found.length > 0) ?? [];
}

/** Finds students by whatever an instructor or an LMS calls them. */
export class Directory {
  readonly #ids: Index[];
  readonly #groups: Index;
  readonly #names: Index;

  constructor(private readonly entries: readonly Entry[]) {
    this.#ids = [
      new Index(entries, ({ id }) => [id], idKey),
      new Index(entries, ({ otherIds }) => otherIds, idKey),
      new Index(entries, ({ id, otherIds }) => [id, ...otherIds], numberKey),
    ];
    this.#groups = new Index(entries, ({ group, work }) => [group, work], idKey);
    this.#names = new Index(entries, ({ name }) => [name], nameKey);
  }

  withId(id: string): Entry[] {
    return firstFound(this.#ids, id);
  }

  withName(name: string): Entry[] {
    return this.#names.get(name);
  }

  /** One student, every member of a group, or nobody. A word that fits several students is refused. */
  find(word: string, where: string): Entry[] {
    const byId = this.withId(word);
    const members = this.#groups.get(word);
    if (byId.length !== 1 && members.length > 0) return members;
    const found = byId.length > 0 ? byId : this.withName(word);
    if (found.length <= 1) return found;
    const ids = found.map(({ id }) => id);
    throw new InputError(`${where}: "${word}" could be ${listOf(ids, "or")}. Use one of those ids.`);
  }

  /** What to say when `find` finds nobody. */
  unknown(word: string): string {
    const words = this.entries.flatMap(({ id, group }) => (group === undefined ? [id] : [id, group]));
    return `the class has no student or group "${shorten(word, 60)}".${didYouMean(word, words)}`;
  }
}
