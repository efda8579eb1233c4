import type { LineRange, SimilarPassage } from "../../model/similarity.js";
import type { HashedRun } from "./hashed-runs.js";

/** Matches this few lines apart read as one passage. */
const GAP_LINES = 3;
const MOST_PASSAGES = 20;

function continues(range: LineRange, next: LineRange): boolean {
  return (
    range.file === next.file &&
    next.firstLine >= range.firstLine &&
    next.firstLine <= range.lastLine + GAP_LINES
  );
}

function rangeOf({ file, firstLine, lastLine }: HashedRun): LineRange {
  return { file, firstLine, lastLine };
}

function lengthOf({ left }: SimilarPassage): number {
  return left.lastLine - left.firstLine;
}

/** Joins the runs that both sides have into stretches of lines, and keeps the longest. */
export function passagesOf(left: readonly HashedRun[], right: readonly HashedRun[]): SimilarPassage[] {
  const unused = new Map(right.map(({ hash }): [number, HashedRun[]] => [hash, []]));
  for (const run of right) unused.get(run.hash)?.push(run);
  const passages: SimilarPassage[] = [];
  for (const run of left) {
    const matches = unused.get(run.hash) ?? [];
    const open = passages.at(-1);
    const next =
      open && continues(open.left, run) ? matches.findIndex((match) => continues(open.right, match)) : -1;
    const [match] = matches.splice(Math.max(next, 0), 1);
    if (!match) continue;
    if (open && next >= 0) {
      open.left.lastLine = Math.max(open.left.lastLine, run.lastLine);
      open.right.lastLine = Math.max(open.right.lastLine, match.lastLine);
    } else passages.push({ left: rangeOf(run), right: rangeOf(match) });
  }
  const longest = new Set(passages.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, MOST_PASSAGES));
  return passages.filter((passage) => longest.has(passage));
}
