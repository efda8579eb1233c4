import { expect } from "vitest";
import { Board } from "../../../src/Board.js";
import type { CellStatus } from "../../../src/CellStatus.js";
import type { Coordinate } from "../../../src/Coordinate.js";
import type { Ship } from "../../../src/Ship.js";
import { attempt } from "./attempt.js";
import { at, isWithin, lookalikes, square, text, type Cell } from "./cells.js";
import { cellsAt, DOT, EAST, NORTH, type Plan } from "./plans.js";
import { stateOfShip } from "./traces.js";

export interface Launched {
  ship: Ship;
  cells: Cell[];
  /** The object that addShip was given. */
  given: Coordinate;
}

/** Adds a ship that fits. What addShip returns is left to the tests of addShip. */
export function launch(board: Board, plan: Plan, position: Cell, symbol = "#", name?: string): Launched {
  const ship = plan.build(symbol, name ?? `Ship at ${text(position)}`);
  const given = at(position);
  board.addShip(ship, given);
  return { ship, cells: cellsAt(plan, position), given };
}

export function boardWith(size: number, plan: Plan, position: Cell): Launched & { board: Board } {
  const board = new Board(size);
  return { board, ...launch(board, plan, position) };
}

/** The position that puts a ship of one cell on `cell`. */
export function dotOn([x, y]: Cell): Cell {
  const [[left, top]] = DOT.pattern;
  return [x - left, y - top];
}

export function fire(board: Board, cells: readonly Cell[]): CellStatus[] {
  return cells.map((cell) => board.hit(at(cell)));
}

/** Fires only to set the scene. A shot that throws is left to the tests of hit. */
export function shell(board: Board, cells: readonly Cell[]): void {
  for (const cell of cells) attempt(() => board.hit(at(cell)));
}

/** Then no test on the largest board can say anything about another method. The tests of the size charge for it. */
export function refusesLargestSize(): boolean {
  return attempt(() => [new Board(12).getSize(), new Board(20).getSize()].join()) === "12,5";
}

export const cellsOfBoard = (size: number): Cell[] => square(0, size - 1);

/** The ring just outside a board, and the cells further out that look like those given. */
export function offBoard(size: number, ...originals: Cell[]): Cell[] {
  const candidates = [...square(-1, size), ...originals.flatMap((cell) => lookalikes(cell, size))];
  return candidates.filter((cell) => !isWithin(cell, size));
}

/** The characters that `show` draws for some cells. A lost space is left to the tests of the layout. */
export function marksAt(board: Board, unveil: boolean, cells: readonly Cell[]): string {
  const rows = board.show(unveil).split(/\r?\n/);
  return cells.map(([x, y]) => rows[y]?.[x] ?? " ").join("");
}

export interface Battle {
  board: Board;
  sunk: Launched;
  damaged: Launched;
  intact: Launched;
}

export const BATTLE_SIZE = 8;
const BATTLE_CELLS = cellsOfBoard(BATTLE_SIZE);
export const MISS: Cell = [7, 1];

/** A small board with every kind of cell on it. */
export function battle(): Battle {
  const board = new Board(BATTLE_SIZE);
  const sunk = launch(board, NORTH, [0, 0], "S");
  const damaged = launch(board, EAST, [3, 0], "D");
  const intact = launch(board, EAST, [3, 3], "I");
  shell(board, [...sunk.cells, damaged.cells[0], MISS]);
  return { board, sunk, damaged, intact };
}

/** All that can be seen of a battle now, and of how it ends. */
function stateOfBattle({ board, sunk, damaged, intact }: Battle): Record<string, unknown> {
  const ships = [null, sunk.ship, damaged.ship, intact.ship];
  const everywhere = (question: (c: Coordinate) => unknown) =>
    attempt(() => BATTLE_CELLS.map((cell) => question(at(cell))).join());
  const progress = () => [
    everywhere((c) => board.isSeen(c)),
    attempt(() => board.toString()),
    attempt(() => board.areAllCraftsDestroyed()),
  ];
  return {
    ships: [sunk, damaged, intact].map(({ ship }) => stateOfShip(ship)),
    now: progress(),
    drawings: attempt(() => [board.show(false), board.show(true)]),
    occupants: everywhere((c) => ships.indexOf(board.getShip(c))),
    lastShots: attempt(() => fire(board, [...damaged.cells, ...intact.cells])),
    atTheEnd: progress(),
  };
}

let untouchedBattle: Record<string, unknown> | undefined;
let emptyBoard: Record<string, unknown> | undefined;

/** Like `expectShipUnchanged`: a battle after `act` must look like one that was left alone. */
export function expectBattleUnchanged(act: (scene: Battle) => unknown): void {
  untouchedBattle ??= stateOfBattle(battle());
  // A class that does nothing changes nothing. That earns no points.
  emptyBoard ??= stateOfBattle({ ...battle(), board: new Board(BATTLE_SIZE) });
  expect(untouchedBattle, "ships and shots must leave some mark").not.toEqual(emptyBoard);
  const scene = battle();
  act(scene);
  expect(stateOfBattle(scene)).toEqual(untouchedBattle);
}
