import { Chalk, type ChalkInstance } from "chalk";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { visibleText, withoutCommands } from "../../model/safe-text.js";
import { shorten } from "../../model/wording.js";
import type { Tone } from "../feedback/summary.js";

export interface TerminalStyle {
  colour: boolean;
  columns: number;
}

export const PLAIN: TerminalStyle = { colour: false, columns: 80 };

export const TONE_MARKS: Record<Tone, string> = { good: "✓", partial: "×", bad: "×", open: "?" };

const NARROWEST = 24;
const LONGEST_PARAGRAPH = 5000;

type Paint = (text: string) => string;

/** Turns text into lines of a given width. Users' text must pass through `prose`, `code` or `cell`. */
export class Layout {
  readonly colours: ChalkInstance;
  readonly width: number;

  constructor(readonly style: TerminalStyle) {
    this.colours = new Chalk({ level: style.colour ? 1 : 0 });
    this.width = Math.max(NARROWEST, style.columns);
  }

  tone(tone: Tone): ChalkInstance {
    const { green, yellow, red, cyan } = this.colours;
    return { good: green, partial: yellow, bad: red, open: cyan }[tone];
  }

  /** Wrapped at spaces. A word that is too long, such as a path, stays whole so that it can be clicked. */
  prose(text: string, paint: Paint = String): string[] {
    return printable(shorten(text, LONGEST_PARAGRAPH))
      .split("\n")
      .flatMap((line) => {
        const space = /^ */.exec(line)?.[0] ?? "";
        if (stringWidth(line) <= this.width) return [line];
        const wrapped = wrapAnsi(line, Math.max(NARROWEST, this.width - space.length));
        return wrapped.split("\n").map((part) => space + part);
      })
      .map((line) => paint(line));
  }

  /** Keeps the text's own lines and every space. */
  code(text: string): string[] {
    return printable(text).split("\n");
  }

  /** On one line, cut to fit. */
  cell(text: string, most: number = this.width): string {
    let line = shorten(printable(text.replace(/[\n\t]+/g, " ")), most);
    while (stringWidth(line) > most) line = shorten(line, line.length - 1);
    return line;
  }

  /** Puts `marker` before the first line of `body` and indents the rest to match. */
  hang(marker: string, body: (inner: Layout) => string[]): string[] {
    const indent = stringWidth(marker);
    const inner = new Layout({ ...this.style, columns: this.width - indent });
    return body(inner).map((line, index) =>
      index === 0 ? marker + line : line && " ".repeat(indent) + line,
    );
  }

  indent(body: (inner: Layout) => string[]): string[] {
    return this.hang("  ", body);
  }
}

function printable(text: string): string {
  return visibleText(text).replaceAll("\t", "  ");
}

export function widest(lines: readonly string[]): number {
  return lines.reduce((most, line) => Math.max(most, stringWidth(line)), 0);
}

export function padEnd(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - stringWidth(text)));
}

/** The groups that are not empty, with a blank line between them. */
export function paragraphs(groups: readonly string[][]): string[] {
  return groups
    .filter((group) => group.length > 0)
    .flatMap((group, index) => (index ? ["", ...group] : group));
}

/** Joins and escapes the lines. Call it last, because wrapping can move "::" to the start of a line. */
export function joinLines(lines: readonly string[]): string {
  return withoutCommands(lines.join("\n"));
}
