import type { JSX } from "preact";
import type { Overview } from "../../../model/overview.js";
import type { LineRange, SimilarPair } from "../../../model/similarity.js";
import { count } from "../../../model/wording.js";
import { formatShare } from "../../feedback/points.js";
import { shownFile, type ShownFile } from "../../source/shown-file.js";
import { Source } from "../source/source.js";
import { StudentLink, StudentLinks } from "./student-link.js";

const MOST_PASSAGES = 5;
const MOST_LINES = 120;
const LONGEST_LINE = 200;

/** Gives a student's file, which is compared with the template only once however many passages it has. */
type Code = (student: string, file: string) => ShownFile;

function codeOf({ sources, template }: Pick<Overview, "sources" | "template">): Code {
  const known = new Map<string, ShownFile>();
  return (student, file) => {
    const key = JSON.stringify([student, file]);
    const shown = known.get(key) ?? shownFile(file, sources.get(student)?.[file] ?? "", template);
    known.set(key, shown);
    return shown;
  };
}

function lengthOf({ firstLine, lastLine }: LineRange): number {
  return lastLine - firstLine + 1;
}

function Side({ student, range, code }: { student: string; range: LineRange; code: Code }): JSX.Element {
  const { file, firstLine, lastLine } = range;
  const shown = code(student, file);
  const cut = Math.max(0, lengthOf(range) - MOST_LINES);
  return (
    <figure>
      <figcaption>
        <StudentLink student={student} /> <code>{`${file}:${firstLine}-${lastLine}`}</code>
      </figcaption>
      <Source
        file={shown}
        from={firstLine}
        to={lastLine - cut}
        longestLine={LONGEST_LINE}
        foldsTemplate
        marksOwnLines
      />
      {cut > 0 && <p class="quiet">and {count(cut, "more line")}</p>}
    </figure>
  );
}

function Pair({ pair, code }: { pair: SimilarPair; code: Code }): JSX.Element {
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
            <Side student={left} range={passage.left} code={code} />
            <Side student={right} range={passage.right} code={code} />
          </div>
        ))}
    </details>
  );
}

export function SimilarWork({ similarPairs, sources, template }: Overview): JSX.Element {
  const code = codeOf({ sources, template });
  if (similarPairs.length === 0) return <p class="card">No two submissions stand out as alike.</p>;
  return (
    <>
      <p class="quiet">
        Similar code is not proof of copying: honest solutions to a small task can look alike, so read the
        code before you judge. Only the students' own lines are compared and marked, and similarity never
        changes a score.
      </p>
      <div class="card rows">
        {similarPairs.map((pair) => (
          <Pair pair={pair} code={code} />
        ))}
      </div>
    </>
  );
}
