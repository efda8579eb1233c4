// Lays a drawing over the squares that it should show, and notes what is where.
import type { Point } from "../../../src/Pen.js";
import type { Line } from "./pen.js";
import { Side, type Look } from "./side.js";

/** Squares are told apart down to this side. Anything smaller is just a speck in the middle. */
export const SPECK = 0.5;

export interface Plan {
  width: number;
  height: number;
  /** The corners of the square that is not drawn. */
  frame: Point[];
  /** The corners of each square, from the largest on, going past the last one to draw as far as SPECK. */
  squares: Point[][];
}

export interface Square {
  side: number;
  isUpright: boolean;
  looks: Look[];
  /** The first of its sides that is not painted from end to end. */
  unfinished: Side | undefined;
}

export interface Survey {
  plan: Plan;
  lines: Line[];
  frame: Square;
  squares: Square[];
  /** Lines that are on no square. */
  strays: Line[];
  hasSpeck: boolean;
}

export function isUpright({ from, to }: { from: Point; to: Point }): boolean {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  return Math.min(across, down) < Math.max(across, down) / 2;
}

export function isDrawn({ looks }: Square): boolean {
  return looks.length > 0;
}

export function sidesOf(corners: Point[]): Side[] {
  return corners.map((corner, index) => new Side(corners.at(index - 1) ?? corner, corner));
}

function squareOf(sides: Side[]): Square {
  const stretches = sides.map((side) => side.stretches());
  return {
    side: sides[0].length,
    isUpright: isUpright(sides[0]),
    looks: stretches.flat().filter(({ colours }) => colours.length > 0),
    unfinished: sides.find((_, index) => stretches[index].some(({ colours }) => colours.length === 0)),
  };
}

/** Gives the line to each side that it lies on: at a corner, a very short one may lie on several. */
function share(line: Line, fromCentre: number, outlines: Side[][]): boolean {
  let isTaken = false;
  for (const sides of outlines) {
    const { length } = sides[0];
    // Passing over squares that are far too big or small keeps a drawing of many short lines quick.
    if (fromCentre < length / 3 || fromCentre > length) continue;
    for (const side of sides) isTaken = side.take(line) || isTaken;
  }
  return isTaken;
}

export function survey(plan: Plan, lines: Line[]): Survey {
  const outlines = [plan.frame, ...plan.squares].map(sidesOf);
  const fromCentre = ({ x, y }: Point) => Math.hypot(x - plan.width / 2, y - plan.height / 2);
  const rest = lines.filter((line) => !share(line, fromCentre(line.from), outlines));
  const strays = rest.filter(({ from, to }) => fromCentre(from) > SPECK || fromCentre(to) > SPECK);
  const [frame, ...squares] = outlines.map(squareOf);
  return { plan, lines, frame, squares, strays, hasSpeck: strays.length < rest.length };
}
