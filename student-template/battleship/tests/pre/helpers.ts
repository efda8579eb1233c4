import type { Coordinate } from "../../src/Coordinate.js";

/** A coordinate as text. It is read through get(), so a slip in toString() or equals() plays no part. */
export function textOf(c: Coordinate | null): string | null {
  return c === null ? null : `(${c.get(0)}, ${c.get(1)})`;
}

/** The coordinates of a set as sorted text, since their order does not matter. */
export function textsOf(cells: Set<Coordinate>): (string | null)[] {
  return [...cells].map(textOf).sort();
}
