import { InputError } from "../model/errors.js";
import { groupBy } from "../model/group-by.js";
import { idKey, People } from "../model/people.js";
import { didYouMean, listOf, shorten } from "../model/wording.js";
import type { Entry } from "./class-record.js";

/** Finds the students whom staff mean by one word: an id, a group, the id of a hand-in, or a name. */
export class Directory {
  readonly #people: People<Entry>;
  readonly #byWork: Map<string | undefined, Entry[]>;

  constructor(private readonly entries: readonly Entry[]) {
    this.#people = new People(entries);
    this.#byWork = groupBy(entries, ({ work }) => work && idKey(work));
  }

  /** One student, every member of a group, or nobody. A word that fits several students or groups is refused. */
  find(word: string, where: string): Entry[] {
    const byId = this.#people.withId(word);
    if (byId.length === 1) return byId;
    const groups = this.#people.groupsNamed(word);
    const members = groups.length === 1 ? groups[0] : this.#byWork.get(idKey(word));
    if (members) return members;
    const found = [byId, groups.flat(), this.#people.withName(word)].find((each) => each.length > 0) ?? [];
    if (found.length <= 1) return found;
    const ids = found.map(({ id }) => id);
    throw new InputError(`${where}: "${word}" could be ${listOf(ids, "or")}. Use one of those ids.`);
  }

  /** What to say when `find` finds nobody. It compares the word with every id, so call it only for a message that is shown. */
  unknown(word: string): string {
    const words = this.entries.flatMap(({ id, group }) => (group === undefined ? [id] : [id, group]));
    return `the class has no student or group "${shorten(word, 60)}".${didYouMean(word, words)}`;
  }
}
