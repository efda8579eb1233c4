/** Lines that follow one another, and are all shown or all folded away. */
export interface Stretch {
  lines: number[];
  isFolded: boolean;
}

/** A shorter fold would save no room. */
const FEWEST_FOLDED = 3;

/**
 * Folds the runs of `foldable` lines between `from` and `to`. The line next to one that stays is kept too, so that
 * the student's code is seen between its signature and its closing brace.
 */
export function stretchesOf(from: number, to: number, foldable: ReadonlySet<number>): Stretch[] {
  const runs: Stretch[] = [];
  for (let line = from; line <= to; line++) {
    const isFolded = [line - 1, line, line + 1].every(
      (each) => each < from || each > to || foldable.has(each),
    );
    const open = runs.at(-1);
    if (open?.isFolded === isFolded) open.lines.push(line);
    else runs.push({ lines: [line], isFolded });
  }
  return runs.map(({ lines, isFolded }) => ({ lines, isFolded: isFolded && lines.length >= FEWEST_FOLDED }));
}
