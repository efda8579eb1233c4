import type { LineRange, SimilarPassage } from "../../model/similarity.js";
import type { Print } from "./prints.js";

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

function rangeOf({ file, firstLine, lastLine }: Print): LineRange {
  return { file, firstLine, lastLine };
}

function lengthOf({ left }: SimilarPassage): number {
  return left.lastLine - left.firstLine;
}

/** Joins the prints that both sides have into stretches of lines, and keeps the longest. */
export function passagesOf(left: readonly Print[], right: readonly Print[]): SimilarPassage[] {
  const unused = new Map(right.map(({ hash }): [number, Print[]] => [hash, []]));
  for (const print of right) unused.get(print.hash)?.push(print);
  const passages: SimilarPassage[] = [];
  for (const print of left) {
    const twins = unused.get(print.hash) ?? [];
    const open = passages.at(-1);
    const next =
      open && continues(open.left, print) ? twins.findIndex((twin) => continues(open.right, twin)) : -1;
    const [twin] = twins.splice(Math.max(next, 0), 1);
    if (!twin) continue;
    if (open && next >= 0) {
      open.left.lastLine = Math.max(open.left.lastLine, print.lastLine);
      open.right.lastLine = Math.max(open.right.lastLine, twin.lastLine);
    } else passages.push({ left: rangeOf(print), right: rangeOf(twin) });
  }
  const longest = new Set(passages.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, MOST_PASSAGES));
  return passages.filter((passage) => longest.has(passage));
}
