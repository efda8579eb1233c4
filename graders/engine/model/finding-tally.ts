import type { Example, Finding } from "./finding.js";
import type { Evidence, Item } from "./item.js";
import type { Result } from "./result.js";

type Author = Pick<Result, "student" | "name" | "group">;

/** One student's case of a finding, to show to the class. */
export interface Instance {
  author: Author;
  title: string;
  place?: Finding["places"][number];
  example?: Example;
  /** Where there is no example: the first item that failed. */
  item?: Pick<Item, "name" | "reason"> & { evidence?: Evidence };
}

/** The students who have the same thing to fix. */
export interface FindingGroup {
  /** The title that most of them got. */
  title: string;
  students: Author[];
  /** What it cost them all together. */
  cost: number;
  instance: Instance;
}

interface Counts {
  students: Map<string, Author>;
  cost: number;
  /** By title, so that the instance which is shown fits the group's title. */
  titles: Map<string, { uses: number; best: Instance }>;
}

function instanceOf(author: Author, finding: Finding, { criteria }: Result): Instance {
  const { title, places, example, items: ids } = finding;
  const failed = criteria.flatMap(({ items }) => items).find(({ id }) => id === ids[0]);
  const { message, call, expected, actual } = failed?.evidence ?? {};
  const item = failed && {
    name: failed.name,
    reason: failed.reason,
    evidence: { message, call, expected, actual },
  };
  return { author, title, place: places[0], example, item: example ? undefined : item };
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The shortest example is the best. The id breaks a tie, so the order of grading does not matter. */
function compareInstances(a: Instance, b: Instance): number {
  const length = ({ example }: Instance): number => example?.calls.length ?? Number.MAX_SAFE_INTEGER;
  return length(a) - length(b) || compareText(a.author.student, b.author.student);
}

/** Groups a class by finding, and keeps one instance of each. */
export class FindingTally {
  readonly #byKey: Map<string, Counts> = new Map();

  add(result: Result): void {
    const author = { student: result.student, name: result.name, group: result.group };
    const bonuses = new Set(result.criteria.filter(({ bonus }) => bonus).map(({ id }) => id));
    for (const finding of (result as Partial<Result>).findings ?? []) {
      // Neither is a mistake: one follows from another finding, and the other was optional.
      if (finding.kind === "waiting" || finding.criteria.every((id) => bonuses.has(id))) continue;
      const counts: Counts = this.#byKey.get(finding.key) ?? {
        students: new Map(),
        cost: 0,
        titles: new Map(),
      };
      this.#byKey.set(finding.key, counts);
      counts.students.set(author.student, author);
      counts.cost += finding.cost;
      const instance = instanceOf(author, finding, result);
      const { uses = 0, best = instance } = counts.titles.get(finding.title) ?? {};
      counts.titles.set(finding.title, {
        uses: uses + 1,
        best: compareInstances(instance, best) < 0 ? instance : best,
      });
    }
  }

  /** The commonest first, and among those the costliest. */
  groups(): FindingGroup[] {
    return [...this.#byKey.values()]
      .flatMap(({ students, cost, titles }) => {
        const [usual] = [...titles.values()].sort(
          (a, b) => b.uses - a.uses || compareInstances(a.best, b.best),
        );
        return usual
          ? { title: usual.best.title, students: [...students.values()], cost, instance: usual.best }
          : [];
      })
      .sort(
        (a, b) =>
          b.students.length - a.students.length ||
          Math.round((b.cost - a.cost) * 100) ||
          compareText(a.title, b.title),
      );
  }
}
