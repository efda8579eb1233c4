import { CellStatus } from "./CellStatus.js";
import { Coordinate } from "./Coordinate.js";
import { Ship } from "./Ship.js";
import { HIT_SYMBOL, NOTSEEN_SYMBOL, WATER_SYMBOL } from "./symbols.js";

/** One player's square board: the ships on it, and the cells that the opponent has seen. */
export class Board {
  static readonly MIN_BOARD_SIZE = 5;
  static readonly MAX_BOARD_SIZE = 20;
  static readonly HIT_SYMBOL = HIT_SYMBOL;
  static readonly WATER_SYMBOL = WATER_SYMBOL;
  static readonly NOTSEEN_SYMBOL = NOTSEEN_SYMBOL;

  /**
   * Makes an empty board of `size` by `size` cells. A size below `MIN_BOARD_SIZE` or above
   * `MAX_BOARD_SIZE` reports an error and becomes `MIN_BOARD_SIZE`.
   */
  constructor(size: number) {
    // TODO: write the constructor, as described above.
    throw new Error("Board.constructor is not implemented");
  }

  /** Returns the number of columns, which is also the number of rows. */
  getSize(): number {
    // TODO: write getSize, as described above.
    throw new Error("Board.getSize is not implemented");
  }

  /** True when both components of `c` are from 0 to size - 1. Never reports an error. */
  checkCoordinate(c: Coordinate): boolean {
    // TODO: write checkCoordinate, as described above.
    throw new Error("Board.checkCoordinate is not implemented");
  }

  /**
   * Places `ship` with the corner of its square at `position`, counts it and returns true. Only the ship's
   * own cells must fit: the position may be negative, and the square may hang over the edge.
   *
   * If a cell of the ship is off the board, is taken, or touches a taken cell (corners count), reports an
   * error and returns false. Then neither the board nor the ship changes.
   */
  addShip(ship: Ship, position: Coordinate): boolean {
    // TODO: write addShip, as described above.
    throw new Error("Board.addShip is not implemented");
  }

  /**
   * Returns the very ship object that fills the cell `c`, hit or not. Returns `null` for water and for a
   * cell off the board. Never reports an error.
   */
  getShip(c: Coordinate): Ship | null {
    // TODO: write getShip, as described above.
    throw new Error("Board.getShip is not implemented");
  }

  /** True if a shot has marked the cell `c` as seen. False for a cell off the board, with no error. */
  isSeen(c: Coordinate): boolean {
    // TODO: write isSeen, as described above.
    throw new Error("Board.isSeen is not implemented");
  }

  /**
   * Fires at the cell `c`. Off the board, reports an error, marks nothing and returns WATER.
   *
   * On the board, marks the cell as seen and returns WATER if no ship is there, DESTROYED if the ship there
   * is now sunk, and otherwise HIT. Sinking a ship also marks its neighbourhood as seen. A repeated shot
   * answers by the same rule, but a ship counts as destroyed only once.
   *
   * It must leave the damage to the ship: call the ship's `hit` and `isShotDown`.
   */
  hit(c: Coordinate): CellStatus {
    // TODO: write hit, as described above.
    throw new Error("Board.hit is not implemented");
  }

  /** True when as many ships have been destroyed as were added, so also on a board with no ships. */
  areAllCraftsDestroyed(): boolean {
    // TODO: write areAllCraftsDestroyed, as described above.
    throw new Error("Board.areAllCraftsDestroyed is not implemented");
  }

  /**
   * Returns the cells of the board that would touch `ship` at `position` (corners count), each once and
   * without the ship's own cells. The ship need not be on this board, or fit on it. With no position it uses
   * the ship's own, and the set is empty if there is none. Both cases must run the same code.
   */
  getNeighborhood(ship: Ship, position?: Coordinate): Set<Coordinate> {
    // TODO: write getNeighborhood, as described above.
    throw new Error("Board.getNeighborhood is not implemented");
  }

  /**
   * Draws the board as `size` lines of `size` characters, joined by newlines. Spaces at the end of a line
   * stay, and there is no newline after the last line. `unveil` is true for the owner's view.
   *
   * | Cell              | `show(true)`   | `show(false)`    |
   * | ----------------- | -------------- | ---------------- |
   * | water, not seen   | `WATER_SYMBOL` | `NOTSEEN_SYMBOL` |
   * | water, seen       | `WATER_SYMBOL` | `WATER_SYMBOL`   |
   * | ship, intact      | its symbol     | `NOTSEEN_SYMBOL` |
   * | ship, hit, afloat | `HIT_SYMBOL`   | `HIT_SYMBOL`     |
   * | ship, sunk        | `HIT_SYMBOL`   | its symbol       |
   */
  show(unveil: boolean): string {
    // TODO: write show, as described above.
    throw new Error("Board.show is not implemented");
  }

  /** Returns text such as `Board 10; crafts: 6; destroyed: 2`: the size, the ships added, the ships sunk. */
  toString(): string {
    // TODO: write toString, as described above.
    throw new Error("Board.toString is not implemented");
  }
}
