import { Orientation } from "../../../src/Orientation.js";
import { Ship } from "../../../src/Ship.js";
import { at, plus, square, type Cell } from "./cells.js";
import { SUBCLASS_HINT } from "./hint.js";

/** One kind of ship in one orientation, with what the tests know about it. */
export interface Plan {
  orientation: Orientation;
  /** Its cells inside the square. */
  pattern: Cell[];
  /** The rows that its `shape` starts with. */
  shape: number[][];
  build(symbol?: string, name?: string): Ship;
}

const ORIENTATIONS = [Orientation.NORTH, Orientation.EAST, Orientation.SOUTH, Orientation.WEST];

/** Reads four squares drawn side by side, in the order of the orientations. */
function shapeOf(drawing: string): number[][] {
  const lines = drawing.trim().split(/\s*\n\s*/);
  return ORIENTATIONS.map((orientation) =>
    lines.flatMap((line) => [...line.split(/ +/)[orientation]].map((mark) => (mark === "#" ? 1 : 0))),
  );
}

function plansOf(shape: number[][], shipClass: () => typeof Ship): Plan[] {
  return ORIENTATIONS.map((orientation) => ({
    orientation,
    pattern: square(0, Math.sqrt(shape[orientation].length) - 1).filter((_, i) => shape[orientation][i]),
    shape,
    build: (symbol = "#", name = "Argo") => new (shipClass())(orientation, symbol, name),
  }));
}

/** Plans for Ship itself, whose `shape` is known to start as drawn. */
function plain(drawing: string): Plan[] {
  return plansOf(shapeOf(drawing), () => Ship);
}

/** Plans for a subclass. It is declared late, so that a missing Ship fails tests and not whole files. */
function subclassed(drawing: string): Plan[] {
  const shape = shapeOf(drawing);
  let subclass: typeof Ship | undefined;
  return plansOf(
    shape,
    () =>
      (subclass ??= class extends Ship {
        protected override shape = shape.map((row) => row.slice());
      }),
  );
}

export const STANDARD = plain(`
  .....  .....  .....  .....
  ..#..  .....  ..#..  .....
  ..#..  .###.  ..#..  .###.
  ..#..  .....  ..#..  .....
  .....  .....  .....  .....
`);

/** No two are mirror images or have as many cells, so swapped axes and wrong rows show. */
export const LOPSIDED = subclassed(`
  ##...  ....#  .....  .....
  .#...  ....#  ..#..  #....
  .###.  .....  ..#..  #.#..
  .....  .....  .##..  ####.
  .....  .....  ..###  ...#.
`);

export const EXTREME = subclassed(`
  .....  #####  #...#  #####
  ...#.  #...#  .....  #####
  .....  #...#  .#...  #####
  .....  #...#  .....  #####
  .....  #####  #...#  #####
`);

/** At the same position as DOT, it does not touch DOT. */
export const [FAR_DOT] = subclassed(`
  .....  .....  .....  .....
  .....  .....  .....  .....
  .....  .....  .....  .....
  .....  .....  .....  .....
  #....  .#...  ..#..  ...#.
`);

/** What the rubric's `initialValues` write into Ship for the suites named "another square". */
export const SEVEN = plain(`
  .......  ......#  .......  #......
  .#.....  .....##  .......  .......
  .......  .......  .......  .......
  .......  ###....  .......  .......
  .......  .......  .......  .....#.
  .....#.  .......  ..##...  .......
  ....###  .......  ...####  #......
`);

export const [NORTH, EAST] = STANDARD;
export const [DOT, RING, SCATTERED, BLOCK] = EXTREME;
export const SUBCLASSES = [...LOPSIDED, ...EXTREME];
export const EVERY_PLAN = [...STANDARD, ...SUBCLASSES];

/** For a requirement that is tested twice, so that a student learns whether only other shapes go wrong. */
export const KINDS = [
  ["a standard ship", STANDARD, {}],
  ["a ship of any shape", SUBCLASSES, SUBCLASS_HINT],
] as const;

export function cellsAt({ pattern }: Plan, position: Cell): Cell[] {
  return pattern.map((cell) => plus(cell, position));
}

/** A new ship at a position, on no board, with the cells that it should fill. */
export function placed(plan: Plan, position: Cell, symbol?: string): { ship: Ship; cells: Cell[] } {
  const ship = plan.build(symbol);
  ship.setPosition(at(position));
  return { ship, cells: cellsAt(plan, position) };
}

export function damage(ship: Ship, cells: readonly Cell[]): boolean[] {
  return cells.map((cell) => ship.hit(at(cell)));
}

/** A snapshot of `getShape()`. Adding 0 turns -0 into 0. */
export function valuesOf(ship: Ship): number[][] {
  return Array.from(ship.getShape(), (row) => Array.from(row, (value) => value + 0));
}

/** The lines between the borders of `toString()`, when the first `hits` cells of the pattern are hit. */
export function drawnRows({ shape, orientation }: Plan, symbol: string, hits = 0): string[] {
  let drawn = 0;
  const marks = shape[orientation].map((value) => (value === 0 ? " " : drawn++ < hits ? "•" : symbol));
  const width = Math.sqrt(marks.length);
  return Array.from({ length: width }, (_, y) => `|${marks.slice(y * width, (y + 1) * width).join("")}|`);
}
