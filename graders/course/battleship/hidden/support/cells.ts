import { Coordinate } from "../../../src/Coordinate.js";
import { textsOf } from "../../pre/helpers.js";

/** The tests do their own geometry on plain pairs, and make a Coordinate only to hand it over. */
export type Cell = readonly [x: number, y: number];

export const at = (cell: Cell): Coordinate => new Coordinate(cell[0], cell[1]);
export const text = (cell: Cell): string => `(${cell[0]}, ${cell[1]})`;
export const plus = (a: Cell, b: Cell): Cell => [a[0] + b[0], a[1] + b[1]];

/** Reads cells written as "(0,0) (3,-8)". */
export function cellList(written: string): Cell[] {
  return [...written.matchAll(/\((-?\d+),(-?\d+)\)/g)].map(([, x, y]) => [Number(x), Number(y)]);
}

/** Cells in the form that results are compared in: as text, sorted, each once. */
export function listed(cells: readonly Cell[]): string[] {
  return [...new Set(cells.map(text))].sort();
}

/** A returned set in that form. Repeats are dropped, so that only the test for repeats charges for them. */
export function contentsOf(cells: Set<Coordinate>): (string | null)[] {
  return [...new Set(textsOf(cells))];
}

/** The cells for which `question` answers true, in that form. */
export function where(cells: readonly Cell[], question: (c: Coordinate) => boolean): string[] {
  return listed(
    cells.filter((cell) => {
      const answer = question(at(cell));
      if (typeof answer !== "boolean") throw new Error(`The answer for ${text(cell)} is not true or false.`);
      return answer;
    }),
  );
}

/** Every cell whose components are both from `first` to `last`, row after row. */
export function square(first: number, last: number): Cell[] {
  const cells: Cell[] = [];
  for (let y = first; y <= last; y++) {
    for (let x = first; x <= last; x++) cells.push([x, y]);
  }
  return cells;
}

export function without(cells: readonly Cell[], unwanted: readonly Cell[]): Cell[] {
  const texts = new Set(unwanted.map(text));
  return cells.filter((cell) => !texts.has(text(cell)));
}

export function isWithin([x, y]: Cell, size: number): boolean {
  return Math.min(x, y) >= 0 && Math.max(x, y) < size;
}

/** Other cells that a flat index, a hash, a wrap-around or a lost sign would take for this one. */
export function lookalikes([x, y]: Cell, width: number): Cell[] {
  const shifts = [width, 10, 20, 31, 100, 256, 1000, 65_536].flatMap((step): Cell[] => [
    [x + step, y - 1],
    [x - step, y + 1],
    [x - 1, y + step],
    [x + 1, y - step],
    [x + step, y],
    [x - step, y],
    [x, y + step],
    [x, y - step],
  ]);
  return without([...shifts, [0 - x, y], [x, 0 - y], [0 - x, 0 - y]], [[x, y]]);
}

/** Changes a coordinate as its owner might, to expose anyone who kept it instead of a copy. */
export function disturb(c: Coordinate): void {
  c.set(0, 77);
  c.set(1, 78);
}

/** Changes every coordinate of a returned set, and then the set. */
export function spoil(cells: Set<Coordinate>): void {
  for (const cell of cells) disturb(cell);
  cells.clear?.();
}
