import { existsSync } from "node:fs";
import { findColumn, readCsv, type CsvTable } from "../system/read-csv.js";
import { readText } from "../system/read-files.js";
import { inEffect, parseAdjustment, type Adjustment, type AdjustmentRow } from "./adjustment.js";
import type { ClassRecord } from "./class-record.js";
import { csvText, type Cell } from "./csv-text.js";
import { Directory } from "./directory.js";
import { PATHS, type OutFolder } from "./out-folder.js";

const COLUMNS = ["student", "kind", "criterion", "value", "reason"] as const;
type Column = (typeof COLUMNS)[number];
const WHAT = "the adjustments";
/** Without it Excel misreads accents, and then saves them wrong. */
const BYTE_ORDER_MARK = "\ufeff";

export interface Adjustments {
  /** Those in effect, by student id. */
  byStudent: Map<string, Adjustment[]>;
  /** In the order of the file, with those that a later row overrides. */
  rows: AdjustmentRow[];
  warnings: string[];
}

function readTable(file: string): Promise<CsvTable> {
  return readCsv(file, WHAT, {
    isHeader: (cells) => COLUMNS.every((column) => findColumn(cells, [column]) !== undefined),
    needs: COLUMNS.join(", "),
  });
}

/** A row for a student who has left the class is only warned of. Any other mistake is refused. */
export async function readAdjustments(out: OutFolder, record: ClassRecord): Promise<Adjustments> {
  const file = out.pathOf(PATHS.adjustments);
  const adjustments: Adjustments = { byStudent: new Map(), rows: [], warnings: [] };
  if (!existsSync(file)) return adjustments;
  const { header, rows } = await readTable(file);
  const directory = new Directory(record.entries);
  for (const { line, cells } of rows) {
    const where = `${file}, line ${line}`;
    const text = Object.fromEntries(
      COLUMNS.map((column) => [column, cells[findColumn(header.cells, [column]) ?? -1] ?? ""]),
    ) as Record<Column, string>;
    const adjustment = parseAdjustment(text, record, where);
    const entries = directory.find(text.student, where);
    if (entries.length === 0) {
      adjustments.warnings.push(
        `Line ${line} of ${PATHS.adjustments} is not applied: ${directory.unknown(text.student)}`,
      );
    }
    const row: AdjustmentRow = {
      who: text.student,
      adjustments: entries.map(({ id }) => ({ student: id, ...adjustment })),
      unapplied: entries.length === 0 ? { student: text.student, ...adjustment } : undefined,
      line,
    };
    adjustments.rows.push(row);
    for (const each of row.adjustments) {
      const earlier = adjustments.byStudent.get(each.student) ?? [];
      adjustments.byStudent.set(each.student, inEffect([...earlier, each]));
    }
  }
  return adjustments;
}

/** A whole file, with these rows. */
export function adjustmentsText(adjustments: readonly Adjustment[]): string {
  const rows = adjustments.map((adjustment) => COLUMNS.map((column) => adjustment[column]));
  return BYTE_ORDER_MARK + csvText([[...COLUMNS], ...rows]);
}

/** Adds rows in the file's own layout, so that what was edited in a spreadsheet stays. Makes the file if need be. */
export async function appendAdjustments(
  out: OutFolder,
  adjustments: readonly Adjustment[],
  keepsLine?: (line: number) => boolean,
): Promise<void> {
  const file = out.pathOf(PATHS.adjustments);
  if (!existsSync(file)) await out.write(PATHS.adjustments, adjustmentsText([]));
  if (adjustments.length === 0 && !keepsLine) return;
  const { header, delimiter } = await readTable(file);
  const rows = adjustments.map((adjustment) => {
    const cells: Cell[] = header.cells.map(() => "");
    for (const column of COLUMNS) cells[findColumn(header.cells, [column]) ?? 0] = adjustment[column];
    return cells;
  });
  const lines = (await readText(file, WHAT)).replace(/\n?$/, "\n").split(/(?<=\n)/);
  const text = lines.filter((_, index) => keepsLine?.(index + 1) ?? true).join("");
  await out.write(PATHS.adjustments, BYTE_ORDER_MARK + text + csvText(rows, delimiter));
}

/** Takes the file from the rows `inFile`, which were just read, to `wanted`, in one write. */
export async function rewriteAdjustments(
  out: OutFolder,
  inFile: readonly AdjustmentRow[],
  wanted: readonly AdjustmentRow[],
): Promise<void> {
  const kept = new Set(wanted);
  const going = inFile.flatMap((row, index) =>
    kept.has(row) ? [] : { from: row.line ?? 0, to: inFile[index + 1]?.line ?? Infinity },
  );
  const keepsLine = (line: number): boolean => !going.some(({ from, to }) => from <= line && line < to);
  const added = wanted.flatMap(({ toAdd }) => toAdd ?? []);
  await appendAdjustments(out, added, going.length > 0 ? keepsLine : undefined);
}
