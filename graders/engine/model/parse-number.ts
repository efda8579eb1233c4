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
