import { Fragment, type ComponentChildren, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import { count, shorten } from "../../../model/wording.js";
import { stretchesOf } from "../../source/folds.js";
import { highlight, type Piece } from "../../source/highlight.js";
import type { ShownFile } from "../../source/shown-file.js";

/** A browser takes seconds to lay out more, and no person writes as many in one file. */
const MOST_LINES = 10_000;

export interface SourceProps {
  file: ShownFile;
  /** The first and last line to show. The default is the whole file. */
  from?: number;
  to?: number;
  /** What stands below each line. A line that has a note is never folded away. */
  notes?: ReadonlyMap<number, ComponentChildren>;
  foldsTemplate?: boolean;
  marksOwnLines?: boolean;
  selected?: number;
  longestLine?: number;
}

/** A page may show many passages of one file. */
const highlighted = new WeakMap<ShownFile, Piece[][]>();

function linesOf(file: ShownFile): Piece[][] {
  const lines = highlighted.get(file) ?? highlight(file.path, file.text);
  highlighted.set(file, lines);
  return lines;
}

function drawn(pieces: readonly Piece[] = [], longest?: number): ComponentChildren {
  const whole = longest === undefined ? "" : pieces.map(({ text }) => text).join("");
  if (longest !== undefined && whole.length > longest) return shorten(whole, longest);
  return pieces.map(({ text, colour }) => (colour ? <span class={`t-${colour}`}>{text}</span> : text));
}

/** Numbered, coloured lines of a student's file, for the static pages and the marking app alike. It needs no script. */
export function Source(props: SourceProps): JSX.Element {
  const { file, notes, from = 1, selected, longestLine } = props;
  // Elements that are kept are not compared again when the selection moves.
  const { code, kept } = useMemo(
    () => ({ code: linesOf(file), kept: [] as ComponentChildren[] }),
    [file.path, file.text, longestLine],
  );
  const wanted = Math.min(props.to ?? Infinity, code.length);
  const to = Math.min(wanted, from + MOST_LINES - 1);
  const [template, uncovered] = [new Set(file.templateLines), new Set(file.uncoveredLines)];
  const foldable = props.foldsTemplate
    ? file.templateLines.filter((line) => !notes?.has(line) && !uncovered.has(line))
    : [];

  const lineAt = (line: number): JSX.Element => {
    const Line = props.marksOwnLines && !template.has(line) ? "mark" : "div";
    const classes = [template.has(line) && "given", uncovered.has(line) && "uncovered"].filter(Boolean);
    return (
      <Fragment key={line}>
        <Line
          data-line={line}
          class={classes.join(" ") || undefined}
          title={uncovered.has(line) ? "The student's own tests do not run this line" : undefined}
          aria-current={line === selected ? "true" : undefined}
        >
          {(kept[line] ??= <>{drawn(code[line - 1], longestLine)}</>)}
        </Line>
        {notes?.has(line) && <div class="notes">{notes.get(line)}</div>}
      </Fragment>
    );
  };
  return (
    <div class="source">
      {stretchesOf(from, to, new Set(foldable)).flatMap(({ lines, isFolded }) =>
        isFolded ? (
          <details class="fold" key={`fold ${lines[0]}`} open={lines.includes(selected ?? 0) || undefined}>
            <summary>{count(lines.length, "line")} of the template</summary>
            {lines.map(lineAt)}
          </details>
        ) : (
          lines.map(lineAt)
        ),
      )}
      {wanted > to && <p class="quiet">{count(wanted - to, "more line is", "more lines are")} not shown.</p>}
    </div>
  );
}
