import { listOf } from "../../model/wording.js";

const MOST_NAMED = 20;

/** How a warning names someone. */
export function label(id: string, name: string | undefined): string {
  return id && name ? `${id} (${name})` : id || (name ?? "");
}

/** Collects one line for each kind of warning, which lists the students concerned. */
export class Warnings {
  readonly #people: Map<string, string[]> = new Map();
  readonly #inFull: Set<string> = new Set();

  add(heading: string, who?: string): void {
    const people = this.#people.get(heading) ?? [];
    if (who !== undefined) people.push(who);
    this.#people.set(heading, people);
  }

  /** For a list that is never cut short, since staff can find it nowhere else. */
  addInFull(heading: string, who: string): void {
    this.#inFull.add(heading);
    this.add(heading, who);
  }

  lines(): string[] {
    return [...this.#people].map(([heading, people]) => {
      const most = this.#inFull.has(heading) ? Infinity : MOST_NAMED;
      const more = people.length > most ? [`${people.length - most} more`] : [];
      return people.length === 0 ? heading : `${heading}: ${listOf([...people.slice(0, most), ...more])}.`;
    });
  }
}
