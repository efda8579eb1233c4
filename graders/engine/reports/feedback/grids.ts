import { visibleText } from "../../model/safe-text.js";
import { count } from "../../model/wording.js";
import { characterName, spelledOut } from "./look-alikes.js";

const MOST_ROWS = 120;
const MOST_COLUMNS = 200;
const LINE_BREAK = "↵";
const TAB = "→";
/** An object, array or set that was too long to be written on one line. */
const PRINTED_STRUCTURE = /^([\w$]+(\(\d+\))? ?)?[[{]\n {2}.*\n[\]}]$/s;

export interface Cell {
  text: string;
  /** Whether it is the visible symbol for a space, a tab or a line break. */
  blank: boolean;
  /** It is where the two texts first differ. */
  marked: boolean;
}

export interface GridRow {
  number: number;
  cells: Cell[];
  /** The other text has something else in this row. */
  differs: boolean;
}

export interface Grids {
  expected: GridRow[];
  actual: GridRow[];
  /** Where the texts first differ, what the stand-in symbols mean, and what was cut. */
  captions: string[];
}

/** Both count from 0. */
interface Place {
  row: number;
  column: number;
}

/** Each row keeps its line break. */
function rowsOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}

/** Decodes a printed string, which is quoted unless it has several lines. Other values give nothing. */
function textOf(value: string): string | undefined {
  if (value.includes("\n")) return PRINTED_STRUCTURE.test(value) ? undefined : value;
  try {
    const parsed: unknown = JSON.parse(value);
    return typeof parsed === "string" ? parsed : undefined;
  } catch {
    return /^'[^'\\]*'$/.test(value) ? value.slice(1, -1) : undefined;
  }
}

function firstDifference(expected: string[], actual: string[]): Place | undefined {
  for (let row = 0; row < Math.max(expected.length, actual.length); row++) {
    if (expected[row] === actual[row]) continue;
    const [wanted, found] = [[...(expected[row] ?? "")], [...(actual[row] ?? "")]];
    const column = wanted.findIndex((character, index) => character !== found[index]);
    return { row, column: column === -1 ? wanted.length : column };
  }
  return undefined;
}

function nameAt(rows: string[], { row, column }: Place): string {
  const character = [...(rows[row] ?? "")][column];
  if (character === undefined) return "the end of the text";
  if (character === "\n") return row === rows.length - 1 ? "a final line break" : "the end of the row";
  return characterName(character);
}

/** Where a window of `size` must start to hold `index`. */
function windowStart(index: number, size: number): number {
  return index < size ? 0 : index - size / 2;
}

function gridOf(rows: string[], others: string[], space: string, place: Place | undefined): GridRow[] {
  const top = windowStart(place?.row ?? 0, MOST_ROWS);
  const left = windowStart(place?.column ?? 0, MOST_COLUMNS);
  const padded = place?.row === rows.length ? [...rows, ""] : rows;
  return padded.slice(top, top + MOST_ROWS).map((line, offset) => {
    const row = top + offset;
    const markAt = row === place?.row ? place.column - left : undefined;
    const cells = spelledOut(line, others[row] ?? "")
      .slice(left, left + MOST_COLUMNS)
      .flatMap((character, column): Cell[] => {
        const marked = column === markAt;
        if (character === "\n" && !marked && row < rows.length - 1) return [];
        const standIn = { " ": space, "\t": TAB, "\n": LINE_BREAK }[character];
        return [{ text: standIn ?? visibleText(character), blank: standIn !== undefined, marked }];
      });
    if (markAt === cells.length) cells.push({ text: " ", blank: false, marked: true });
    return { number: row + 1, cells, differs: place !== undefined && line !== others[row] };
  });
}

function legend(rows: GridRow[], space: string): string[] {
  const used = new Set(
    rows.flatMap(({ cells }) => cells.filter(({ blank }) => blank).map(({ text }) => text)),
  );
  const meanings = [`${space} is a space`, `${TAB} is a tab`, `${LINE_BREAK} is a line break`];
  const needed = meanings.filter((meaning) => used.has(meaning.charAt(0)));
  return needed.length === 0 ? [] : [`(${needed.join(", ")})`];
}

function differenceInWords(expected: string[], actual: string[], place: Place): string {
  const sizes =
    expected.length === actual.length
      ? ""
      : ` Expected ${count(expected.length, "row")} and got ${actual.length}.`;
  return (
    `First difference at row ${place.row + 1}, column ${place.column + 1}: ` +
    `expected ${nameAt(expected, place)}, but got ${nameAt(actual, place)}.${sizes}`
  );
}

/** Lays out text of several lines for comparing by eye. Returns nothing for values that read better as they are. */
export function compareAsGrids(expectedValue: string, actualValue: string): Grids | undefined {
  const values = [expectedValue, actualValue];
  const areStructures = values.every((value) => PRINTED_STRUCTURE.test(value));
  const [expectedText, actualText] = areStructures ? values : values.map(textOf);
  if (expectedText === undefined || actualText === undefined || !values.join().includes("\n"))
    return undefined;

  const [expectedRows, actualRows] = [rowsOf(expectedText), rowsOf(actualText)];
  const place = firstDifference(expectedRows, actualRows);
  const space = areStructures ? " " : values.join().includes("·") ? "␣" : "·";
  const expected = gridOf(expectedRows, actualRows, space, place);
  const actual = gridOf(actualRows, expectedRows, space, place);
  const isCut = [expectedRows, actualRows].some(
    (rows) => rows.length > MOST_ROWS || rows.some((row) => [...row].length > MOST_COLUMNS),
  );
  const captions = [
    place ? differenceInWords(expectedRows, actualRows, place) : "The two values print the same.",
    ...(areStructures ? [] : legend([...expected, ...actual], space)),
    ...(isCut ? [`Only ${MOST_ROWS} rows of ${MOST_COLUMNS} characters are shown.`] : []),
  ];
  return { expected, actual, captions };
}
