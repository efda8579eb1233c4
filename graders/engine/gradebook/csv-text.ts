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

/** A number with either decimal mark. Undefined for anything else, and for "1,234", which could be either. */
export function parseNumber(text: string): number | undefined {
  const plain = text.normalize("NFKC").replace(/[−–]/, "-").replace(/\s/g, "");
  if (
    !/^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d\d?)?$/i.test(plain) ||
    /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(plain)
  ) {
    return undefined;
  }
  return Number(plain.replace(",", ".")) + 0;
}
