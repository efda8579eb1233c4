import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../model/errors.js";
import { shorten } from "../model/wording.js";
import { readText } from "./read-files.js";

export interface CsvRow {
  /** Where the row starts in the file, from 1. */
  line: number;
  /** Always text, so leading zeros stay. Trimmed, and without a spreadsheet's `="007"` and `'=` guards. */
  cells: string[];
  /** The cells exactly as they were written, for writing the file back. */
  raw: string[];
}

export interface CsvTable {
  delimiter: string;
  header: CsvRow;
  /** The rows below the header that are not blank, each as wide as the header. */
  rows: CsvRow[];
}

export interface CsvShape {
  /** Whether a row is the header, and not a title above it. */
  isHeader: (cells: string[]) => boolean;
  /** Ends the sentence "It needs a header row with …". */
  needs: string;
}

const DELIMITERS = [",", ";", "\t", "|"];
const ROWS_SEARCHED_FOR_HEADER = 50;
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t ]*$/im;
/** How the files of Excel, Numbers and LibreOffice begin, once they are decoded as text. */
const WORKBOOK_STARTS = ["PK\x03\x04", "\ufffd\ufffd\x11"];

/** Equal for headings that differ only in case, accents, spacing and punctuation. */
export function headingKey(heading: string): string {
  return heading
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** The column of the first of `headings` that the header has. */
export function findColumn(header: readonly string[], headings: readonly string[]): number | undefined {
  const keys = header.map(headingKey);
  return headings.map((heading) => keys.indexOf(headingKey(heading))).find((column) => column >= 0);
}

export function cleanCell(raw: string): string {
  return raw
    .normalize("NFC")
    .replace(/[\u200b\ufeff]/g, "")
    .trim()
    .replace(/^="(.*)"$/s, "$1")
    .replace(/^'(?=[=+\-@\d])/, "");
}

function parseRows(text: string, delimiter: string, most?: number): { rows: CsvRow[]; brokenLine?: number } {
  const rows: CsvRow[] = [];
  let line = 1;
  try {
    parse(text, {
      delimiter,
      to: most,
      relax_column_count: true,
      relax_quotes: true,
      // People type a space before an opening quote. Other files are not trimmed, to keep their raw cells.
      ltrim: text.includes(`${delimiter} "`),
      on_record: (raw, { lines }) => {
        rows.push({ line, raw, cells: raw.map(cleanCell) });
        line = lines + 1;
        return raw;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { rows, brokenLine: line };
  }
  return { rows };
}

function filledCells({ cells }: CsvRow): number {
  return cells.filter((cell) => cell !== "").length;
}

/** The delimiter and the row that give the widest header, since a title can look like a narrow one. */
function findHeader(text: string, { isHeader }: CsvShape): Omit<CsvTable, "rows"> | undefined {
  const declared = SEPARATOR_LINE.exec(text.slice(0, 100))?.[1];
  return (declared === undefined ? DELIMITERS : [declared, ...DELIMITERS])
    .flatMap((delimiter) =>
      parseRows(text, delimiter, ROWS_SEARCHED_FOR_HEADER)
        .rows.filter((row) => filledCells(row) > 0 && isHeader(row.cells))
        .map((header) => ({ delimiter, header })),
    )
    .sort((a, b) => filledCells(b.header) - filledCells(a.header))[0];
}

function fitToHeader(row: CsvRow, { header, delimiter }: Omit<CsvTable, "rows">, file: string): CsvRow {
  const extra = row.cells.slice(header.cells.length).find((cell) => cell !== "");
  if (extra !== undefined) {
    throw new InputError(
      `${file}, line ${row.line}: "${shorten(extra, 40)}" lies beyond the header's last column. Put quotes around a cell that holds ${JSON.stringify(delimiter)}, or give the column a heading.`,
    );
  }
  const fit = (cells: string[]): string[] => header.cells.map((_, column) => cells[column] ?? "");
  return { line: row.line, cells: fit(row.cells), raw: fit(row.raw) };
}

/** As `readCsv`, for text that was already read from `file`. */
export function parseCsv(text: string, file: string, what: string, shape: CsvShape): CsvTable {
  if (WORKBOOK_STARTS.some((start) => text.startsWith(start))) {
    throw new InputError(`${file} is a workbook or a zip, and ${what} must be a CSV file. Save it as CSV.`);
  }
  if (text.slice(0, 2).includes("\0"))
    throw new InputError(`${file} is in an encoding that cannot be recognised. Save it as "CSV UTF-8".`);
  const layout = findHeader(text, shape);
  if (!layout) {
    const first = text.trim().split("\n", 1)[0];
    const found = first ? `it begins with "${shorten(first, 80)}"` : "it is empty";
    throw new InputError(`${file} cannot be ${what}: ${found}. It needs a header row with ${shape.needs}.`);
  }
  const { rows, brokenLine } = parseRows(text, layout.delimiter);
  if (brokenLine !== undefined) {
    throw new InputError(
      `${file}, line ${brokenLine}: a quote is not closed at the end of its cell. Close it or take it out.`,
    );
  }
  // Tables that were pasted together repeat their header.
  const heading = layout.header.cells.join("\n");
  const isData = (row: CsvRow): boolean =>
    row.line > layout.header.line && filledCells(row) > 0 && row.cells.join("\n") !== heading;
  return { ...layout, rows: rows.filter(isData).map((row) => fitToHeader(row, layout, file)) };
}

/** Reads a table as Excel, Numbers or an LMS saves it. `what` says what it should be, such as "the roster". */
export async function readCsv(file: string, what: string, shape: CsvShape): Promise<CsvTable> {
  return parseCsv(await readText(file, what), file, what, shape);
}
