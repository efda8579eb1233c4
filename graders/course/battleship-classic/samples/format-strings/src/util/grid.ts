export type Grid<T> = Array<Array<T>>;

export enum Row { a, b, c, d, e, f, g, h, i, j }

export function makeGrid<T>(value: T): Grid<T> {
  return Array.from(Array(10), () => Array<T>(10).fill(value));
}

export function locate(row: string, column: number): { y: number; x: number } | undefined {
  const y = (Row as Record<string, unknown>)[row];
  const fits = typeof y === "number" && /^([1-9]|10)$/.test(String(column));
  return fits && row.length === 1 ? { y, x: column - 1 } : undefined;
}
