// Lets one start of the framework serve the pre-tests and then the hidden tests, since starting it is most of the cost.
// The hidden files are empty until the pre-tests' outcomes are final, so nothing in those can come from them.
import { isScript, isTypeScript } from "../../model/languages.js";
import { Start, type Attempt, type Conditions, type Plan } from "./attempt.js";
import type { Budget } from "./budget.js";
import { Copy, type Contents } from "./copy.js";
import { settingsIn } from "./layout.js";

/** What one attempt runs. */
export interface Work {
  contents: Contents;
  plan: Plan;
}

const LISTS_FOLDERS = /\b(readdir|opendir|glob)(Sync)?\b/;

function holdsAllOf(whole: Contents, part: Contents): boolean {
  return [...part].every(([file, bytes]) => whole.get(file)?.equals(bytes));
}

/** Whether `later` only adds files to `first`, and their being empty at first can change no verdict. */
export function canFollow(first: Work, later: Work, framework: string): boolean {
  const added = [...later.contents.keys()].filter((file) => !first.contents.has(file));
  // Both ts-jest and ts-node may read every helper as they start, and keep what they have read.
  const isReadEarly = (file: string): boolean =>
    framework !== "vitest" && isTypeScript(file) && !later.plan.files.some(({ path }) => path === file);
  return (
    holdsAllOf(later.contents, first.contents) &&
    !(later.plan.files.some(({ path }) => isTypeScript(path)) && added.some(isReadEarly)) &&
    ![...first.contents].some(([file, bytes]) => isScript(file) && LISTS_FOLDERS.test(String(bytes)))
  );
}

/** The starts of the framework for one request. */
export class Starts {
  #last: { start: Start; later?: Work } | undefined;

  constructor(private readonly conditions: Conditions) {}

  /** What a paused framework is waiting to run. */
  get expected(): Work | undefined {
    return this.#last?.later;
  }

  /** `next` is what the hidden tests will run, if they follow. */
  async attempt(work: Work, budget: Budget, next?: Work): Promise<Attempt> {
    const attempt = (await this.#resume(work)) ?? (await this.#begin(work, budget, next));
    if (!this.#last?.start.isPaused) await this.close();
    return attempt;
  }

  async close(): Promise<void> {
    const last = this.#last;
    this.#last = undefined;
    await last?.start.close();
  }

  async #resume({ contents, plan }: Work): Promise<Attempt | undefined> {
    const { start, later } = this.#last ?? {};
    const isExpected = later?.contents.size === contents.size && holdsAllOf(later.contents, contents);
    return isExpected ? start?.resume(plan, contents) : undefined;
  }

  async #begin(first: Work, budget: Budget, next?: Work): Promise<Attempt> {
    await this.close();
    const { settings, sandbox } = this.conditions;
    const later = next && canFollow(first, next, settings.project.framework) ? next : undefined;
    // The locks are set once for the process, so they have to suit the hidden tests too.
    const {
      contents,
      plan: { trusted, unlocked },
    } = later ?? first;
    const laterFiles = later?.plan.files.map(({ path }) => path) ?? [];
    const plan = {
      ...first.plan,
      trusted: [...new Set([...first.plan.trusted, ...trusted])],
      unlocked: [...first.plan.unlocked, ...unlocked],
      laterFiles,
    };
    const locked = new Set([...plan.trusted, ...settingsIn(contents)]);
    const withheld = [...contents.keys()].filter((file) => !first.contents.has(file));
    const copy = new Copy(settings, sandbox, contents, [...locked], withheld);
    try {
      this.#last = { start: new Start(this.conditions, copy, plan, budget), later };
    } catch (error) {
      copy.remove();
      throw error;
    }
    return this.#last.start.attempt(plan);
  }
}
