// Drops the steps that a difference does not need, by delta debugging. Pure, apart from the test that it is given.
import { groupBy } from "../../../model/group-by.js";
import { usedBy, type Step } from "../../../model/trace.js";

const MOST_TRIES = 150;

/** Gives the steps up to the first that shows the difference, or undefined if none does. */
export type UpToDifference = (steps: readonly Step[]) => Promise<readonly Step[] | undefined>;

/** Adds the steps that make the objects which `ids` use, and gives them all in their order. */
function withSources(all: readonly Step[], ids: Iterable<number>): Step[] {
  const needed = new Set(ids);
  for (const step of all.toReversed()) if (needed.has(step.id)) for (const id of usedBy(step)) needed.add(id);
  return all.filter(({ id }) => needed.has(id));
}

/** The steps that share an object with one of `core`, directly or through others. */
function connectedTo(all: readonly Step[], core: readonly Step[]): Step[] {
  const byId = new Map(all.map((step) => [step.id, step]));
  const uses = groupBy(
    all.flatMap((step) => usedBy(step).map((id) => ({ id, step }))),
    ({ id }) => id,
  );
  const reached = new Set(core);
  for (const step of reached) {
    for (const id of usedBy(step)) reached.add(byId.get(id) ?? step);
    for (const use of uses.get(step.id) ?? []) reached.add(use.step);
  }
  return all.filter((step) => reached.has(step));
}

/** Moves each object that is used once to just before its use, where it can be written as an argument. */
function madeLate(steps: readonly Step[]): Step[] {
  const uses = steps.flatMap(usedBy);
  const movable = steps.filter(
    ({ id, action }) => action === "new" && uses.filter((use) => use === id).length === 1,
  );
  const withArguments = (step: Step): Step[] => [
    ...usedBy(step).flatMap((id) => movable.filter((made) => made.id === id).flatMap(withArguments)),
    step,
  ];
  return steps.filter((step) => !movable.includes(step)).flatMap(withArguments);
}

/** The last of `steps` shows the difference. Those in `kept` are never dropped. */
export async function shrink(
  steps: readonly Step[],
  kept: readonly number[],
  upToDifference: UpToDifference,
): Promise<readonly Step[]> {
  let best = steps;
  const core = (): Step[] => withSources(best, [...kept, best.at(-1)?.id ?? 0]);
  const attempt = async (candidate: Step[]): Promise<boolean> => {
    const shorter = candidate.length < best.length ? await upToDifference(candidate) : undefined;
    best = shorter ?? best;
    return shorter !== undefined;
  };
  if (!(await attempt(core()))) await attempt(connectedTo(best, core()));

  // A step whose result is used goes when its last user does, so only the others are tried.
  const optional = (): Step[] => {
    const used = new Set([...best.flatMap(usedBy), ...core().map(({ id }) => id)]);
    return best.filter(({ id }) => !used.has(id));
  };
  const without = (start: number, end: number): Step[] => {
    const left = optional().filter((_, index) => index < start || index >= end);
    return withSources(
      best,
      [...core(), ...left].map(({ id }) => id),
    );
  };
  for (let size = Math.ceil(optional().length / 2), tries = 0; size > 0 && tries < MOST_TRIES;) {
    const before = best;
    for (let end = optional().length; end > 0 && tries++ < MOST_TRIES; end -= size)
      await attempt(without(end - size, end));
    size = size > 1 ? Math.ceil(size / 2) : Number(best !== before);
  }
  const reordered = madeLate(best);
  const isSameOrder = reordered.every((step, index) => step === best[index]);
  return isSameOrder ? best : ((await upToDifference(reordered)) ?? best);
}
