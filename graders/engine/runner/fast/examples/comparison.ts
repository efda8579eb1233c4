// Replays steps on the reference and the submission side by side, within a budget.
import { usedBy, type Recording, type Step } from "../../../model/trace.js";
import { runtime } from "../context/runtime.js";
import type { Side } from "./differences.js";
import type { Modules } from "./modules.js";
import { Replay } from "./replay.js";

/** What one replayed step, and one millisecond of waiting, are charged in the meter's steps. */
const PRICES = { step: 100, millisecond: 20_000 };
const MOST_STEPS_IN_A_REPLAY = 3_000_000;

/** Work is counted in the meter's steps and never in time, so that it ends at the same point on every machine. */
export class Budget {
  spent: number = 0;

  constructor(public left: number) {}

  charge(steps: number): void {
    this.left -= steps;
    this.spent += steps;
  }

  /** Gives undefined if the budget is spent, or the work ran away. */
  async spend<Result>(steps: number, work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.left <= 0) return undefined;
    const most = MOST_STEPS_IN_A_REPLAY;
    const began = runtime.elapsed;
    runtime.beginStep(
      { steps: most, suspectSteps: most, seconds: 0, spareSeconds: Infinity },
      0,
      undefined,
      true,
    );
    const result = await work();
    this.charge(runtime.meter.steps + steps * PRICES.step + (runtime.elapsed - began) * PRICES.millisecond);
    return runtime.meter.runaway ? undefined : result;
  }
}

export async function runStep(replay: Replay, step: Step): Promise<Side> {
  const effect = replay.run(step);
  if (step.awaits && effect.thrown === undefined) await replay.settle(effect);
  return { replay, effect };
}

export interface Solutions {
  reference: Modules;
  student: Modules;
  /** A second copy of the reference, whose files can be mixed with the student's. */
  spare: Modules;
  exports: Recording["exports"];
}

/**
 * Calls `visit` after each step that both solutions can be held to, until it returns false. Says whether all steps ran.
 * It ends where the reference does not do as it did in the test, or only the submission throws.
 */
export async function replayBoth(
  steps: readonly Step[],
  { reference, student, exports }: Omit<Solutions, "spare">,
  visit: (expected: Side, actual: Side) => boolean | void,
): Promise<boolean> {
  const replays = [new Replay(reference, exports), new Replay(student, exports)] as const;
  // A set has no order, so the same index may pick different elements from the two solutions' sets.
  const picked = new Set<number>();
  for (const step of steps) {
    const expected = await runStep(replays[0], step);
    const { isRandom, isUnsure, thrown } = expected.effect;
    if (isRandom || isUnsure || (thrown !== undefined) !== (step.throws === true)) return false;
    const actual = await runStep(replays[1], step);
    if (actual.effect.isUnsure || runtime.meter.runaway) return false;
    const usesPicked = picked.size > 0 && usedBy(step).some((id) => picked.has(id));
    const isOnPicked = "ref" in step.on && picked.has(step.on.ref);
    if (step.action === "pick" || isOnPicked) picked.add(step.id);
    else if (usesPicked || visit(expected, actual) === false) return false;
    if (actual.effect.thrown !== undefined && !step.throws) return step === steps.at(-1);
  }
  return true;
}
