import type { ComponentChildren, JSX } from "preact";
import { groupBy } from "../../../model/group-by.js";
import type { Decided } from "../../../model/item.js";
import { shorten } from "../../../model/wording.js";
import { signedPoints } from "../../feedback/points.js";
import type { LineNote } from "../../source/line-notes.js";
import { Markdown } from "./markdown.js";

const LONGEST_TEXT = 400;

function Byline({ by, stale }: Decided): JSX.Element {
  return (
    <>
      {by && <span class="quiet">{by}</span>}
      {stale && <span class="tag partial">the code has changed since</span>}
    </>
  );
}

function partsOf(note: LineNote): { tone: string; body: JSX.Element; decided?: Decided } {
  switch (note.kind) {
    case "comment":
      return { tone: "open", body: <Markdown text={note.comment.text} />, decided: note.comment };
    case "deduction": {
      const { points, text } = note.deduction;
      const body = (
        <>
          <b>{`${signedPoints(-points)} in ${note.criterion}`}</b>
          <Markdown text={text} />
        </>
      );
      return { tone: "partial", body, decided: note.deduction };
    }
    case "own-test":
      return { tone: "partial", body: <p>{shorten(note.text, LONGEST_TEXT)}</p> };
    case "finding": {
      const body = (
        <p>
          <b>{`Finding ${note.index + 1}${note.isLikeliest ? "" : ", less likely here"}:`}</b>{" "}
          {shorten(note.text, LONGEST_TEXT)}
        </p>
      );
      return { tone: note.isLikeliest ? "bad" : "faint", body };
    }
  }
}

/** `controls` stand at the end of its first row, and `children` below it. */
export function Note(props: {
  note: LineNote;
  controls?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  const { tone, body, decided } = partsOf(props.note);
  return (
    <div class={`note ${tone}`}>
      <div class="note-row">
        <div class="grow">{body}</div>
        <Byline {...decided} />
        {props.controls}
      </div>
      {props.children}
    </div>
  );
}

/** The notes of one file, drawn, by their lines. */
export function notesByLine(
  notes: readonly LineNote[],
  file: string,
  draw: (note: LineNote) => JSX.Element = (note) => <Note note={note} />,
): Map<number, JSX.Element[]> {
  const ours = notes.filter((note) => note.file === file);
  return new Map([...groupBy(ours, ({ line }) => line)].map(([line, each]) => [line, each.map(draw)]));
}
