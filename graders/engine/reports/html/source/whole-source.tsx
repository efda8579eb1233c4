import type { JSX } from "preact";
import { isTestFile, type Files } from "../../../model/files.js";
import type { Result } from "../../../model/result.js";
import { lineNotesOf, type LineNote } from "../../source/line-notes.js";
import { shownFilesOf } from "../../source/shown-file.js";
import { findingAnchor } from "../findings.js";
import { Section } from "../page.js";
import { Note, notesByLine } from "./notes.js";
import { Source } from "./source.js";

function LinkedNote(note: LineNote): JSX.Element {
  return (
    <Note
      note={note}
      controls={note.kind === "finding" && <a href={`#${findingAnchor(note.index)}`}>See why</a>}
    />
  );
}

export function WholeSource(props: { result: Result; files: Files; template?: Files }): JSX.Element | null {
  const files = shownFilesOf(props.result, props.files, props.template);
  const notes = lineNotesOf(props.result);
  if (files.length === 0) return null;
  return (
    <Section id="source" title="The code">
      {files.some(({ uncoveredLines }) => uncoveredLines.length > 0) && (
        <p class="quiet">A dotted edge marks a line that the student's own tests do not run.</p>
      )}
      {files.map((file) => {
        const byLine = notesByLine(notes, file.path, LinkedNote);
        return (
          <details class="card file" open={byLine.size > 0 || !isTestFile(file.path)}>
            <summary>
              <code>{file.path}</code>
            </summary>
            <Source file={file} notes={byLine} foldsTemplate />
          </details>
        );
      })}
    </Section>
  );
}
