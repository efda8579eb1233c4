import type { JSX } from "preact";
import type { Overview } from "../../../model/overview.js";
import type { LineRange, SimilarPair } from "../../../model/similarity.js";
import { count, shorten } from "../../../model/wording.js";
import { formatShare } from "../../feedback/points.js";
import { Listing } from "../page.js";
import { StudentLink, StudentLinks } from "./student-link.js";

const MOST_PASSAGES = 5;
const MOST_LINES = 120;
const LONGEST_LINE = 200;

type Sources = Overview["sources"];

function lengthOf({ firstLine, lastLine }: LineRange): number {
  return lastLine - firstLine + 1;
}

function Side({
  student,
  range,
  sources,
}: {
  student: string;
  range: LineRange;
  sources: Sources;
}): JSX.Element {
  const { file, firstLine, lastLine } = range;
  const lines = (sources.get(student)?.[file] ?? "").split("\n").slice(firstLine - 1, lastLine);
  const shown = lines.slice(0, MOST_LINES).map((line) => shorten(line, LONGEST_LINE));
  return (
    <figure>
      <figcaption>
        <StudentLink student={student} /> <code>{`${file}:${firstLine}-${lastLine}`}</code>
      </figcaption>
      <Listing firstLine={firstLine} lines={shown} />
      {lines.length > shown.length && (
        <p class="quiet">and {count(lines.length - shown.length, "more line")}</p>
      )}
    </figure>
  );
}

function Pair({ pair, sources }: { pair: SimilarPair; sources: Sources }): JSX.Element {
  const { left, right, similarity, alike, passages } = pair;
  const longest = passages.toSorted((a, b) => lengthOf(b.left) - lengthOf(a.left)).slice(0, MOST_PASSAGES);
  return (
    <details>
      <summary>
        <span class="grow">
          {left} and {right}
          {alike.length > 0 && <span class="quiet"> and {alike.length} more</span>}
        </span>
        <span class="figure">{formatShare(similarity, 1)} alike</span>
      </summary>
      {alike.length > 0 && (
        <>
          <p class="quiet">Others whose code has the same structure as one of these two:</p>
          <StudentLinks students={alike.map((student) => ({ student }))} />
        </>
      )}
      {passages.length > longest.length && (
        <p class="quiet">
          The longest {longest.length} of {passages.length} matching passages.
        </p>
      )}
      {passages
        .filter((passage) => longest.includes(passage))
        .map((passage) => (
          <div class="side-by-side passage">
            <Side student={left} range={passage.left} sources={sources} />
            <Side student={right} range={passage.right} sources={sources} />
          </div>
        ))}
    </details>
  );
}

export function SimilarWork({ similarPairs, sources }: Overview): JSX.Element {
  if (similarPairs.length === 0) return <p class="card">No two submissions stand out as alike.</p>;
  return (
    <>
      <p class="quiet">
        Similar code is not proof of copying: honest solutions to a small task can look alike, so read the
        code before you judge. The template's code is left out, and similarity never changes a score.
      </p>
      <div class="card rows">
        {similarPairs.map((pair) => (
          <Pair pair={pair} sources={sources} />
        ))}
      </div>
    </>
  );
}
