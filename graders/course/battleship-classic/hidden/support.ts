// The order matters: the console must be watched before the student's files load.
import { linesOf, printedBy } from "../pre/support/output.js";
import { Board } from "../../src/Board.js";

export type Square = [row: string, column: number];
export type Placing = [name: string, length: number, row: string, column: number, horizontal: boolean];

export const ROWS = [..."abcdefghij"];
export const COLUMNS = ROWS.map((_, index) => index + 1);
export const SQUARES = ROWS.flatMap((row) => COLUMNS.map((column): Square => [row, column]));

// No capital letters, which are not graded.
export const INVALID_ROWS = [
  ...["", "aa", "ab", "ij", "abcdefghij", "a1", "a,b", " a", "a ", "a\n", " ", "\n"],
  ...["k", "z", "`", "{", "0", "1", ",", "á", "š", "length", "constructor", "__proto__"],
];
export const INVALID_COLUMNS = [
  ...[0, -0, 11, 12, 21, 100, -1, -9, 2 ** 32 + 1],
  ...[0.5, 1.5, 2.000001, 9.5, 10.5, NaN, Infinity, -Infinity],
];
export const INVALID_SQUARES: Square[] = [
  ...INVALID_ROWS.map((row): Square => [row, 1]),
  ...INVALID_COLUMNS.map((column): Square => ["b", column]),
  ["a", 0],
  ["j", 11],
  ["k", 11],
  ["", NaN],
];

/** Lopsided, with both directions, every edge, touching ships, and the least and greatest length. */
export const FLEET: Placing[] = [
  ["Frigate", 4, "b", 3, true],
  ["Aircraft Carrier", 10, "a", 10, false],
  ["dinghy", 1, "j", 1, true],
  ["Cutter", 3, "c", 4, false],
  ["Barge", 2, "j", 8, true],
  ["U-96", 5, "a", 1, false],
];

export const TWINS = ["h", "b", "e"].map((row): Placing => ["Twin", 2, row, 5, true]);
export const RAFTS = SQUARES.map((square, index): Placing => [`Raft${index}`, 1, ...square, index % 3 === 0]);
export const CUTTER: Placing = ["Cutter", 3, "g", 2, true];
export const TOUCHING: Placing[] = [CUTTER, ["Ahead", 2, "g", 5, true], ["Below", 2, "h", 3, false]];
export const NAMESAKES: Placing[] = [CUTTER, ["Cutter", 3, "g", 5, true]];
/** These overlap, so each needs a board of its own. */
export const EVERY_LENGTH = [true, false].flatMap((horizontal) =>
  COLUMNS.map((length): Placing => ["Frigate", length, "a", 1, horizontal]),
);

export function boardWith(...ships: Placing[]): Board {
  const board = new Board();
  for (const ship of ships) board.addShip(...ship);
  return board;
}

export function squaresOf([, length, row, column, horizontal]: Placing): Square[] {
  return Array.from({ length }, (_, step) =>
    horizontal ? [row, column + step] : [String.fromCharCode(row.charCodeAt(0) + step), column],
  );
}

export function includes(squares: Square[], [row, column]: Square): boolean {
  return squares.some((square) => square[0] === row && square[1] === column);
}

/** Ten lines of ten marks. As text, -0 reads as 0. */
export function grid(markOf: (square: Square) => string | number): string {
  return ROWS.map((row) => COLUMNS.map((column) => markOf([row, column])).join("")).join("\n");
}

/** A call's result, with -0 read as 0. */
export function fire(board: Board, [row, column]: Square): number {
  const result = board.shot(row, column);
  return result === 0 ? 0 : result;
}

export function fireAll(board: Board, squares: Square[]): number[] {
  return squares.map((square) => fire(board, square));
}

/** The result, or nothing if it throws: for a method that the test uses but is not about. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Keeps the cases that work. If none does it keeps them all, so that a test never passes by checking nothing. */
function working<Case>(cases: Case[], works: (each: Case) => boolean): Case[] {
  const kept = cases.filter((each) => attempt(() => works(each)));
  return kept.length > 0 ? kept : cases;
}

/**
 * The ships of a legal fleet that this addShip takes, for the tests of other methods. Every fleet that is passed
 * here must also be in a test of addShip, which charges for the rest.
 */
export function accepted(ships: Placing[], { alone = false } = {}): Placing[] {
  const board = boardWith();
  return working(ships, (ship) => (alone ? boardWith() : board).addShip(...ship) !== false);
}

/** A ship on every square, unless this addShip refuses ships of one square. */
export function raftsOrFleet(): Placing[] {
  return RAFTS.some((raft) => attempt(() => boardWith().addShip(...raft))) ? RAFTS : FLEET;
}

/** The squares that this shot takes as valid. The tests of shot charge for the rest. */
export function shootable(ships: Placing[], squares: Square[]): Square[] {
  const board = boardWith(...ships);
  return working(squares, (square) => fire(board, square) !== -1);
}

/** What the rules say that these shots return, one after the other. */
export function answersTo(ships: Placing[], shots: Square[]): number[] {
  const fleet = ships.map(squaresOf);
  return shots.map((square, index) => {
    const target = fleet.find((squares) => includes(squares, square));
    const fired = shots.slice(0, index + 1);
    return !target ? 0 : target.every((part) => includes(fired, part)) ? 2 : 1;
  });
}

/** What the board prints about itself, right or wrong, for comparing with another time or board. */
export function printout(board: Board): string[] {
  return linesOf(printedBy(() => [attempt(() => board.printBoard()), attempt(() => board.printShips())]));
}

export function callText(method: string, args: unknown[]): string {
  return `${method}(${args.map((arg) => (typeof arg === "string" ? JSON.stringify(arg) : arg)).join(", ")})`;
}
