// Searches for the smallest examples of one submission's failing tests.
import { groupBy } from "../../../model/group-by.js";
import type { Answer, Reduction } from "../../../model/trace.js";
import { runtime } from "../context/runtime.js";
import type { Allowance, EntryIds, SearchTask } from "../protocol.js";
import { Budget, runStep, type Solutions } from "./comparison.js";
import { areEqual } from "./differences.js";
import { loadModules, type Importer, type Modules } from "./modules.js";
import { Reducer } from "./reduce.js";
import { listen, Replay } from "./replay.js";

/** In the meter's steps. No test may use more than its share, so that a costly one does not crowd out the others. */
const BUDGETS = { whole: 8_000_000, oneTest: 2_000_000, loading: 60_000 };
const MOST_CONFIRMATIONS = 8;
const MOST_TESTS_RELOADED = 3;
/** Of an example. About half of its steps make arguments, which are written in place. */
const STEPS = { short: 16, most: 60 };

type Found = NonNullable<Awaited<ReturnType<Reducer["reduce"]>>> & { test: number };

interface Loader {
  entryIds: EntryIds;
  allowance: Allowance;
  importer: Importer;
}

class Search {
  constructor(
    private readonly task: SearchTask,
    private readonly loader: Loader,
  ) {}

  async run(): Promise<Reduction[]> {
    const spare = await this.#load("reference");
    const shared = { ...(await this.#freshSolutions()), spare };
    let found = await this.#reduceAll(this.task.tests.length, () => Promise.resolve(shared));
    // Code that keeps state in its modules lets one replay change the next, so each must then load them anew.
    if (!(await this.#confirmBest(found))) {
      found = await this.#reduceAll(MOST_TESTS_RELOADED, async (budget) => {
        budget.charge(BUDGETS.loading);
        return budget.left > 0 ? { ...(await this.#freshSolutions()), spare: {} } : shared;
      });
      await this.#confirmBest(found);
    }
    return found.map((each) => ({ ...each, divergence: undefined }));
  }

  async #reduceAll(most: number, solutions: (budget: Budget) => Promise<Solutions>): Promise<Found[]> {
    const found: Found[] = [];
    let left = BUDGETS.whole;
    for (const [index, test] of this.task.tests.slice(0, most).entries()) {
      if (left <= 0) break;
      const budget = new Budget(BUDGETS.oneTest);
      const reduced = await new Reducer(test, budget, () => solutions(budget)).reduce();
      left -= budget.spent;
      if (reduced) found.push({ ...reduced, test: index });
    }
    return found;
  }

  /** Gives answers to those that are confirmed, and says whether all that were tried still show a difference. */
  async #confirmBest(found: readonly Found[]): Promise<boolean> {
    let doAllHold = true;
    for (const candidate of this.#worthConfirming(found)) {
      const difference = await this.#repeatAfresh(candidate);
      doAllHold &&= difference !== undefined;
      const actual = difference && !difference.isFormatted ? await this.#answerAlone(candidate) : undefined;
      if (difference && actual && areEqual(actual, difference.actual))
        candidate.answers = { expected: difference.expected, actual };
    }
    return doAllHold;
  }

  /** The shortest of each kind of difference, or one that students may see if it is short enough. */
  #worthConfirming(found: readonly Found[]): Found[] {
    const isLesser = ({ test, steps }: Found): number =>
      Number(this.task.tests[test]?.isSecret === true || steps.length > STEPS.short);
    const kinds = groupBy(
      found
        .filter(({ steps }) => steps.length <= STEPS.most)
        .sort((a, b) => isLesser(a) - isLesser(b) || a.steps.length - b.steps.length),
      (each) => [each.steps.at(-1)?.member, each.question.about, each.cleared].join(),
    );
    return [...kinds.values()].map(([best]) => best).slice(0, MOST_CONFIRMATIONS);
  }

  async #repeatAfresh({ test, steps, divergence }: Found): ReturnType<Reducer["repeat"]> {
    const fresh = async (): Promise<Solutions> => ({ ...(await this.#freshSolutions()), spare: {} });
    const failed = this.task.tests[test];
    const repeated =
      failed && (await new Reducer(failed, new Budget(BUDGETS.oneTest), fresh).repeat(steps, divergence));
    return repeated?.steps.length === steps.length ? repeated : undefined;
  }

  /** Students may read this answer, so it comes from fresh modules and globals, with no reference among them. */
  async #answerAlone({ steps, question }: Found): Promise<Answer | undefined> {
    this.#resetGlobals();
    const replay = new Replay(await this.#load("student"), this.task.exports);
    return new Budget(BUDGETS.oneTest).spend(steps.length, async () => {
      let answer: Answer | undefined;
      for (const step of steps) {
        const { effect } = await runStep(replay, step);
        if (step === steps.at(-1)) answer = replay.answer(effect, question);
      }
      return answer;
    });
  }

  async #freshSolutions(): Promise<Omit<Solutions, "spare">> {
    this.#resetGlobals();
    const reference = await this.#load("reference");
    return { reference, student: await this.#load("student"), exports: this.task.exports };
  }

  #resetGlobals(): void {
    runtime.reset(undefined);
    listen();
  }

  #load(solution: "reference" | "student"): Promise<Modules> {
    const { allowance, entryIds, importer } = this.loader;
    runtime.beginStep(allowance, 0, undefined, false);
    return loadModules(solution === "student" ? entryIds.own : entryIds.reference, importer);
  }
}

export async function searchExamples(task: SearchTask, loader: Loader): Promise<void> {
  runtime.record({ type: "reductions", reductions: await new Search(task, loader).run() });
}
