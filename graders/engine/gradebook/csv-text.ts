import { stringify } from "csv-stringify/sync";

export type Cell = string | number | null | undefined;

/** Text that a spreadsheet would run as a formula is guarded. Numbers stay numbers, negative ones too. */
export function csvText(rows: Cell[][], delimiter: string = ","): string {
  const decimalMark = delimiter === ";" ? "," : ".";
  return stringify(rows, {
    delimiter,
    escape_formulas: true,
    quoted_match: /[\r;\t]/,
    cast: { number: (value) => String(value).replace(".", decimalMark) },
  });
}
