import type { JSX } from "preact";
import type { Files } from "../../../model/files.js";
import type { View } from "../../../model/student-view.js";
import { formatPoints, signedPoints } from "../../feedback/points.js";
import { staffNotesOf, type LineNote } from "../../source/line-notes.js";
import { shownFile } from "../../source/shown-file.js";
import { Section } from "../page.js";
import { Markdown } from "./markdown.js";
import { notesByLine } from "./notes.js";
import { Source } from "./source.js";

const LINES_BEFORE = 4;
const LINES_AFTER = 2;

/** The lines around each note. Those that touch are joined. */
function excerptsAround(lines: readonly number[]): { from: number; to: number }[] {
  const excerpts: { from: number; to: number }[] = [];
  for (const line of lines.toSorted((a, b) => a - b)) {
    const open = excerpts.at(-1);
    if (open && line - LINES_BEFORE <= open.to + 1) open.to = line + LINES_AFTER;
    else excerpts.push({ from: Math.max(1, line - LINES_BEFORE), to: line + LINES_AFTER });
  }
  return excerpts;
}

function CommentedFile({
  path,
  text,
  notes,
}: {
  path: string;
  text: string;
  notes: readonly LineNote[];
}): JSX.Element {
  const byLine = notesByLine(notes, path);
  return (
    <figure class="card file">
      <figcaption>
        <code>{path}</code>
      </figcaption>
      {excerptsAround([...byLine.keys()]).map((excerpt) => (
        <Source file={shownFile(path, text)} notes={byLine} {...excerpt} />
      ))}
    </figure>
  );
}

/** The deductions behind each mark, and the student's code wherever staff wrote beside it. */
export function Comments({ view, files }: { view: View; files: Files }): JSX.Element | null {
  const notes = staffNotesOf(view);
  const deducted = view.criteria.filter(({ deductions = [] }) => deductions.length > 0);
  if (notes.length + deducted.length === 0) return null;
  return (
    <Section id="comments" title="Comments from staff">
      {deducted.map(({ title, score, maxScore, deductions = [] }) => (
        <div class="card">
          <h3>{score === null ? title : `${title}: ${formatPoints(score, maxScore)}`}</h3>
          {deductions.map(({ points, text }) => (
            <div class="deducted">
              <b class="cost">{signedPoints(-points)}</b>
              <Markdown text={text} />
            </div>
          ))}
        </div>
      ))}
      {[...new Set(notes.map(({ file }) => file))].sort().map((path) => (
        <CommentedFile path={path} text={files[path] ?? ""} notes={notes} />
      ))}
    </Section>
  );
}
