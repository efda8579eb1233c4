// grades.csv is written and never read back, but it looks like a place to type marks. This keeps what was typed there.
import { existsSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { InputError } from "../model/errors.js";
import { parseNumber } from "../model/parse-number.js";
import { only, People } from "../model/people.js";
import { shorten, fewOf } from "../model/wording.js";
import { guardWriting } from "../system/guard-writing.js";
import { findColumn, parseCsv, type CsvTable } from "../system/read-csv.js";
import { readText } from "../system/read-files.js";
import { PATHS, type OutFolder } from "./out-folder.js";

const WHAT = "the grades";
/** A spreadsheet may turn these into numbers or dates, and nobody enters a grade in them. */
const LABELS = ["student", "group"];

function tableOf(text: string): CsvTable {
  const isHeader = (cells: string[]): boolean => findColumn(cells, ["student"]) !== undefined;
  return parseCsv(text, PATHS.grades, WHAT, { isHeader, needs: "student" });
}

/** A spreadsheet writes numbers in its own way, and may corrupt every character beyond ASCII. */
function isSameCell(written: string, found: string): boolean {
  const number = parseNumber(written);
  if (number !== undefined) return number === parseNumber(found);
  if (written === "") return found === "";
  const plain = (text: string): string => text.replace(/[^a-z\d]/gi, "");
  return plain(written) === plain(found);
}

/** Each cell of `found` that someone has typed in. Sorting, and taking out rows or columns, loses nothing. */
function editedCells(written: string, found: string, ignored: readonly string[] = []): string[] {
  const [ours, theirs] = [tableOf(written), tableOf(found)];
  const rows = ours.rows.map(({ cells }) => ({ id: cells[0] ?? "", otherIds: [], cells }));
  const people = new People(rows);
  const idColumn = findColumn(theirs.header.cells, ["student"]) ?? 0;
  const columns = theirs.header.cells.map((heading) =>
    ours.header.cells.includes(heading)
      ? ours.header.cells.indexOf(heading)
      : findColumn(ours.header.cells, [heading]),
  );
  return theirs.rows.flatMap(({ cells }, index) => {
    const id = cells[idColumn] ?? "";
    // A long number may have become 1.23E+11, and then only its place tells whose row it is.
    const row = only(people.withId(id)) ?? (theirs.rows.length === rows.length ? rows[index] : undefined);
    return cells.flatMap((cell, column) => {
      const place = columns[column] ?? -1;
      const heading = ours.header.cells[place] ?? theirs.header.cells[column];
      if ([...LABELS, ...ignored].includes(heading ?? "") || isSameCell(row?.cells[place] ?? "", cell))
        return [];
      return `${heading || "a new column"} of ${row?.id ?? id} to "${shorten(cell, 30)}"`;
    });
  });
}

/** `isRebuilt` says that `text` was made from the stored results, which lack the column `review`. */
export interface WrittenGrades {
  text: string;
  isRebuilt: boolean;
}

async function editsIn(file: string, written: WrittenGrades): Promise<string[]> {
  try {
    const found = await readText(file, WHAT);
    if (found === written.text || found.trim() === "") return [];
    return editedCells(written.text, found, written.isRebuilt ? ["review"] : []);
  } catch (error) {
    if (error instanceof InputError) return ["it can no longer be read as the table that was written"];
    throw error;
  }
}

/** Writes grades.csv. If it was edited since it was `written`, the edited file is first kept under another name. */
export async function writeGrades(out: OutFolder, text: string, written: WrittenGrades): Promise<void> {
  const file = out.pathOf(PATHS.grades);
  const edits = existsSync(file) && !out.holds(PATHS.grades, text) ? await editsIn(file, written) : [];
  if (edits.length > 0) {
    let turn = 1;
    while (existsSync(out.pathOf(`grades-edited-${turn}.csv`))) turn++;
    const kept = out.pathOf(`grades-edited-${turn}.csv`);
    await guardWriting(kept, copyFile(file, kept));
    out.notices.add(
      `${PATHS.grades} was edited (${fewOf(edits)}), but edits there change no grade. Your copy is kept as ${kept}. Enter a mark with "shipshape adjust ${out.root} <student> --mark <criterion>=<n> --reason <why>", or many as rows of ${PATHS.adjustments}, such as "<student>,mark,<criterion>,<n>,<why>".`,
    );
  }
  await out.write(PATHS.grades, text);
  await out.write(PATHS.writtenGrades, text);
}
