// Reduces one failing test to the fewest steps that tell the submission from the reference.
import type { Lines } from "../../../model/outcome.js";
import type { Answer, NamedStep, Reduction, Step } from "../../../model/trace.js";
import type { FailedTrace } from "../../runner.js";
import { runtime } from "../context/runtime.js";
import { replayBoth, runStep, type Budget, type Solutions } from "./comparison.js";
import { differenceIn, strongestDifference, STRENGTHS, type Difference, type Side } from "./differences.js";
import { replaceExports } from "./modules.js";
import { Replay } from "./replay.js";
import { shrink } from "./shrink.js";
import { isCollection, typeOf } from "./values.js";

/** The first steps of a trace, of which the last shows the difference. */
interface Divergence extends Difference {
  steps: Step[];
  /** The steps in which the reference reports an error. */
  refused: ReadonlySet<number>;
}

interface Repetition extends Difference {
  steps: readonly Step[];
  /** What the reference did in them. */
  sides: Side[];
  isFormatted: boolean;
}

/** A difference in the calls that the failed assertion looked at counts for this much more. */
const WATCHED_BONUS = 2.5;
const LEAST_FOR_FINISHING = 300_000;

function kindOf(answer: Answer): string {
  if ("thrown" in answer) return "thrown";
  const { value } = answer;
  if (typeof value === "boolean" || value === null) return String(value);
  return typeof value === "object" && !Array.isArray(value) ? Object.keys(value).join() : typeof value;
}

function isAlike(difference: Difference, like: Difference): boolean {
  return (
    difference.strength >= like.strength &&
    kindOf(difference.expected) === kindOf(like.expected) &&
    kindOf(difference.actual) === kindOf(like.actual)
  );
}

function named({ effect: { step, target, value } }: Side): NamedStep {
  const owner = "export" in step.on ? step.on.export : isCollection(target) ? undefined : typeOf(target);
  const name = step.action === "new" ? "constructor" : step.key;
  return { ...step, member: owner && (name ? `${owner}.${name}` : owner), type: typeOf(value) };
}

export class Reducer {
  constructor(
    private readonly test: FailedTrace,
    private readonly budget: Budget,
    /** Gives the solutions for the next replay. */
    private readonly solutions: () => Promise<Solutions>,
  ) {}

  async reduce(): Promise<(Omit<Reduction, "test"> & { divergence: Divergence }) | undefined> {
    const { trace, lastMark } = this.test;
    let found = await this.#diverge(
      (JSON.parse(trace) as Step[]).filter(({ mark }) => mark <= lastMark),
      true,
    );
    if (!found) return undefined;
    let steps = await this.#shrink(found);
    // If a step that the difference needs has gone wrong itself, that is nearer to the fault.
    const earlier = await this.#diverge(steps.slice(0, -1), false);
    if (earlier?.strength === STRENGTHS.wrong) steps = await this.#shrink((found = earlier));
    const { question } = found;
    // What has been found is worth its last few replays, even if the shrinking has used up the budget.
    this.budget.left = Math.max(this.budget.left, LEAST_FOR_FINISHING);
    const repeated = await this.repeat(steps, found);
    const lines = repeated?.steps.length === steps.length && (await this.#linesOf(steps));
    if (!repeated || !lines) return undefined;
    const names = new Map(repeated.sides.map((side) => [side.effect.step.id, named(side)]));
    const cleared = await this.#clearedFiles(steps, found, Object.keys(lines.lines));
    return {
      steps: steps.map((step) => names.get(step.id) ?? step),
      question,
      ...lines,
      cleared,
      divergence: found,
    };
  }

  /**
   * Finds the first call that differs as the divergence's does. To stay within what the assignment defines, the
   * reference must give the same kind of answer, and must refuse no step that it accepted in the test.
   */
  async repeat(steps: readonly Step[], like: Divergence): Promise<Repetition | undefined> {
    const solutions = await this.solutions();
    const original = like.steps.at(-1);
    const sides: Side[] = [];
    let found: Difference | undefined;
    let isFormatted = false;
    await this.budget.spend(steps.length, () =>
      replayBoth(steps, solutions, (expected, actual) => {
        const { step, error } = expected.effect;
        if (error !== "" && !like.refused.has(step.id)) return false;
        sides.push(expected);
        // Only a wrong value is certain to be wrong in another call of the same member too.
        const isSibling =
          like.strength === STRENGTHS.wrong && step.action === original?.action && step.key === original.key;
        if (step.id !== original?.id && !isSibling) return true;
        const difference = differenceIn(like.question, expected, actual, this.test.failure);
        if (!difference || !isAlike(difference, like) || runtime.meter.runaway) return true;
        found = difference;
        isFormatted =
          like.question.about === "log" && [expected, actual].some(({ effect }) => effect.isFormatted);
        return false;
      }),
    );
    if (!found) return undefined;
    const upToIt = steps.slice(0, steps.findIndex(({ id }) => id === sides.at(-1)?.effect.step.id) + 1);
    return { ...found, isFormatted, steps: upToIt, sides };
  }

  #shrink(found: Divergence): Promise<readonly Step[]> {
    const { question, steps } = found;
    // An assignment may set a mode without which the same output would be allowed, so it is never dropped.
    const settings = question.about === "log" || question.about === "error" ? this.#settings(steps) : [];
    const kept = [...settings, ...(question.about === "identity" ? [question.ref] : [])];
    return shrink(steps, kept, async (some) => (await this.repeat(some, found))?.steps);
  }

  /** The first of the strongest differences. If the steps end at the failed assertion, those that it looked at count for more. */
  async #diverge(steps: readonly Step[], endsAtFailure: boolean): Promise<Divergence | undefined> {
    const { failure } = this.test;
    const watchedMark = endsAtFailure ? steps.at(-1)?.mark : undefined;
    const solutions = await this.solutions();
    const refused = new Set<number>();
    let best: (Difference & { step: Step; rank: number }) | undefined;
    await this.budget.spend(steps.length, () =>
      replayBoth(steps, solutions, (expected, actual) => {
        const { step, error } = expected.effect;
        if (error !== "") refused.add(step.id);
        const difference = strongestDifference(expected, actual, failure);
        const isWatched = step.mark === watchedMark;
        if (!difference || (!isWatched && difference.strength < STRENGTHS.missing)) return true;
        const rank = difference.strength + (isWatched ? WATCHED_BONUS : 0);
        if (rank > (best?.rank ?? 0)) best = { ...difference, step, rank };
        return !isWatched || difference.strength < STRENGTHS.wrong;
      }),
    );
    return best && { ...best, steps: steps.slice(0, steps.indexOf(best.step) + 1), refused };
  }

  /** The last assignment to each property of the last step's object. */
  #settings(steps: readonly Step[]): number[] {
    const target = JSON.stringify(steps.at(-1)?.on);
    const assignments = steps.filter(({ action, on }) => action === "set" && JSON.stringify(on) === target);
    return [...new Map(assignments.map(({ key, id }) => [key, id])).values()];
  }

  async #linesOf(steps: readonly Step[]): Promise<{ lines: Lines; lastLines: Lines } | undefined> {
    const { student, exports } = await this.solutions();
    return this.budget.spend(steps.length, async () => {
      const replay = new Replay(student, exports);
      for (const step of steps.slice(0, -1)) await runStep(replay, step);
      const before = runtime.lines.take();
      for (const step of steps.slice(-1))
        replay.answer((await runStep(replay, step)).effect, { about: "value" });
      const lastLines = runtime.lines.take();
      const files = Object.keys({ ...before, ...lastLines });
      const all = files.map((file) => [
        file,
        [...new Set([...(before[file] ?? []), ...(lastLines[file] ?? [])])],
      ]);
      return { lines: Object.fromEntries(all) as Lines, lastLines };
    });
  }

  /** Tries the submission with one of the reference's files at a time. That file then uses the student's others. */
  async #clearedFiles(steps: readonly Step[], like: Divergence, files: string[]): Promise<string[]> {
    const cleared: string[] = [];
    for (const file of files) {
      const { student, spare } = await this.solutions();
      if (!(file in spare)) continue;
      const undo = Object.keys(spare).map((other) =>
        other === file
          ? replaceExports(student[other] ?? {}, spare[other] ?? {})
          : replaceExports(spare[other] ?? {}, student[other] ?? {}),
      );
      if (await this.repeat(steps, like)) cleared.push(file);
      for (const restore of undo) restore();
    }
    // If it stays whichever file is taken, it has more than one fault behind it.
    return cleared.length < files.length ? cleared : [];
  }
}
