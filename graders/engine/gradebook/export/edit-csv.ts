import iconv from "iconv-lite";
import { decodeText } from "../../system/decode-text.js";
import type { CsvTable } from "../../system/read-csv.js";

/** For the row that starts on a line, counted from 1: its new cells by column, or null to take the row out. */
export type RowEdits = ReadonlyMap<number, CellEdits | null>;
export type CellEdits = ReadonlyMap<number, string>;

export interface CsvEdits {
  rows: RowEdits;
  /** They are taken out of the header and of every row below it. */
  droppedColumns: readonly number[];
}

/** The row's cells as they are written, quotes included, and where the next row starts. */
function rowAt(
  text: string,
  start: number,
  delimiter: string,
): { cells: string[]; lineEnd: string; end: number } {
  const mark = `\\x${delimiter.charCodeAt(0).toString(16).padStart(2, "0")}`;
  const pattern = new RegExp(`((?: *"[^"]*(?:""[^"]*)*")?[^${mark}\\r\\n]*)(${mark}|\\r\\n?|\\n|$)`, "y");
  pattern.lastIndex = start;
  const cells: string[] = [];
  for (;;) {
    const [, cell = "", after = ""] = pattern.exec(text) ?? [];
    cells.push(cell);
    if (after !== delimiter) return { cells, lineEnd: after, end: pattern.lastIndex };
  }
}

/** A new cell has quotes if the old one had, or if it needs them. */
function withCells(cells: readonly string[], values: CellEdits, delimiter: string): string[] {
  const length = Math.max(cells.length, Math.max(...values.keys()) + 1);
  return Array.from({ length }, (_, column) => {
    const [old = "", value] = [cells[column], values.get(column)];
    if (value === undefined) return old;
    const isQuoted = old.startsWith('"') || value.includes(delimiter) || /["\r\n]/.test(value);
    return isQuoted ? `"${value.replaceAll('"', '""')}"` : value;
  });
}

/** Makes the edits and keeps every other byte: encoding, BOM, line ends, quotes. The new cells are ASCII. */
export function editCsv(bytes: Buffer, { delimiter, header }: CsvTable, edits: CsvEdits): Buffer {
  const { encoding } = decodeText(bytes);
  const utf16 = iconv.decode(bytes, "UTF-16") === iconv.decode(bytes, "UTF-16LE") ? "UTF-16LE" : "UTF-16BE";
  // Latin-1 maps each byte to itself, and so carries any encoding that extends ASCII.
  const carrier = encoding === "UTF-16" ? utf16 : "latin1";
  const text = iconv.decode(bytes, carrier, { stripBOM: false });
  const lineStarts = [0, ...[...text.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length)];
  const lineAt = new Map(lineStarts.map((start, index) => [start, index + 1]));
  // The byte-order mark is skipped, since it would hide the first cell's opening quote.
  let start = lineStarts[header.line - 1] || (/^(\ufeff|\xef\xbb\xbf)/.exec(text)?.[0].length ?? 0);
  let edited = text.slice(0, start);
  while (start < text.length) {
    const { cells, lineEnd, end } = rowAt(text, start, delimiter);
    const values = edits.rows.get(lineAt.get(start) ?? header.line);
    start = end;
    if (values === null) continue;
    const filled = values === undefined ? cells : withCells(cells, values, delimiter);
    edited += filled.filter((_, column) => !edits.droppedColumns.includes(column)).join(delimiter) + lineEnd;
  }
  return iconv.encode(edited, carrier);
}
