import type { JSX } from "preact";
import type { Files } from "../../../model/files.js";
import { placeOf } from "../../../model/place.js";
import type { AppliedDeduction } from "../../../model/result.js";
import type { View } from "../../../model/student-view.js";
import type { Finding } from "../../feedback/findings.js";
import { signedPoints } from "../../feedback/points.js";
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

function Deductions({ deductions }: { deductions: readonly AppliedDeduction[] }): JSX.Element {
  return (
    <>
      {deductions.map(({ points, text, location }) => (
        <div class="deducted">
          <b class="cost">{signedPoints(-points)}</b>
          <div>
            <Markdown text={text} />
            {location && (
              <a href="#comments">
                <code>{placeOf(location)}</code>
              </a>
            )}
          </div>
        </div>
      ))}
    </>
  );
}

/** What stands in the card of a finding that shared deductions explain, since their words are Markdown. */
export function deductionsBehind(finding: Finding, { criteria }: View): JSX.Element | undefined {
  const deductions = criteria
    .filter(({ id }) => finding.criteria.includes(id))
    .flatMap((each) => each.deductions ?? []);
  return deductions.length > 0 ? <Deductions deductions={deductions} /> : undefined;
}

/** The student's code wherever staff wrote beside it. */
export function Comments({ view, files }: { view: View; files: Files }): JSX.Element | null {
  const notes = staffNotesOf(view);
  // Deductions that cost nothing make no finding, so they are listed here.
  const free = view.criteria
    .filter(({ id }) => !view.findings.some(({ criteria }) => criteria.includes(id)))
    .flatMap(({ deductions = [] }) => deductions.filter(({ location }) => !location));
  if (notes.length + free.length === 0) return null;
  return (
    <Section id="comments" title="Comments from staff">
      {free.length > 0 && (
        <div class="card">
          <Deductions deductions={free} />
        </div>
      )}
      {[...new Set(notes.map(({ file }) => file))].sort().map((path) => (
        <CommentedFile path={path} text={files[path] ?? ""} notes={notes} />
      ))}
    </Section>
  );
}
