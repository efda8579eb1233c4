import type { Pen, Point } from "./Pen.js";

/** Returns the length of the straight line between two points. */
export function distance(a: Point, b: Point): number {
  // TODO: write distance, as described above.
  throw new Error("distance is not implemented");
}

/**
 * Draws nested squares in an area of `width` by `height`, with a loop and without recursion.
 *
 * Think of the largest square that fits in the middle of the area, but do not draw it. The first square
 * that you draw joins the midpoints of its sides, and each next one joins the midpoints of the one before.
 * A square is drawn only if its side is at least 10. Round nothing.
 *
 * Squares that stand on a corner are "orange", upright ones are "blue", and every line is 2 wide.
 */
export function paint(pen: Pen, width: number, height: number): void {
  // TODO: write paint, as described above.
  throw new Error("paint is not implemented");
}
