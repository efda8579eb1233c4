import { InputError } from "../model/errors.js";
import { parseCsv, type CsvShape } from "../system/read-csv.js";
import { readText } from "../system/read-files.js";
import type { Lms, PlainTable } from "./lms.js";
import { LMS_TABLE } from "./table.js";

export interface ClassTable extends PlainTable {
  /** The LMS that exported it, if one did. */
  lms?: Lms;
}

/** Reads a roster or a times file. One that an LMS exported is given as if staff had typed it, in English. */
export async function readClassTable(file: string, what: string, shape: CsvShape): Promise<ClassTable> {
  const text = await readText(file, what);
  const needs = `${shape.needs}. If an LMS wrote it in another language, download it again in English`;
  const ownersOf = (cells: string[]): Lms[] => LMS_TABLE.filter(({ tables }) => tables?.isHeader(cells));
  const isHeader = (cells: string[]): boolean => shape.isHeader(cells) || ownersOf(cells).length > 0;
  const table = parseCsv(text, file, what, { isHeader, needs });
  for (const lms of ownersOf(table.header.cells)) {
    const plain = lms.tables?.toPlain(table);
    if (!plain) continue;
    if (shape.isHeader(plain.header.cells)) return { ...plain, lms };
    throw new InputError(
      `${file} is from ${lms.title}, but cannot be ${what}. It needs a header row with ${needs}.`,
    );
  }
  return parseCsv(text, file, what, { ...shape, needs });
}
