import { Ship } from "./Ship.js";

const SIZE = 10;
const ROW_LETTERS = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"];

/**
 * A board of 10 by 10 squares. The rows are the single letters "a" to "j", from the top, and the columns
 * are the whole numbers 1 to 10, from the left. Any other row or column is invalid.
 *
 * Give it two 10 by 10 fields: a `boolean[][]` that says which squares were shot, and a
 * `(Ship | null)[][]` in which each square of a ship refers to that Ship.
 */
export class Board {
  /**
   * While this is false the board prints nothing, not even errors, and its methods return the same as
   * ever. It may be changed at any time.
   */
  testMode: boolean = true;

  private shots: boolean[][] = [];
  private squares: (Ship | null)[][] = [];
  private ships: Ship[] = [];

  /** Makes a board with no ships and no shots. */
  constructor() {
    for (let y = 0; y < SIZE; y++) {
      this.shots.push(new Array(SIZE).fill(false));
      this.squares.push(new Array(SIZE).fill(null));
    }
  }

  /**
   * Places a new Ship and returns true. `row` and `column` give the leftmost square of a horizontal ship,
   * or the top square of a vertical one. Ships may touch, and may have the same name.
   *
   * Returns false, and changes nothing, if one of the squares is invalid or taken, or if the length is
   * not a whole number of at least 1.
   */
  addShip(name: string, length: number, row: string, column: number, horizontal: boolean): boolean {
    if (!Number.isInteger(length) || length < 1) {
      return false;
    }
    const top = ROW_LETTERS.indexOf(row);
    const left = column - 1;
    const down = horizontal ? 0 : 1;
    const across = horizontal ? 1 : 0;
    for (let i = 0; i < length; i++) {
      if (!this.isFree(top + i * down, left + i * across)) {
        return false;
      }
    }

    const ship = new Ship(name, length, row + column, horizontal);
    for (let i = 0; i < length; i++) {
      this.squares[top + i * down][left + i * across] = ship;
    }
    this.ships.push(ship);
    return true;
  }

  /**
   * Records a shot. Returns 0 for a miss, 1 for a hit on a ship that is still afloat, and 2 if the ship
   * there is sunk. Shooting a square again does no more damage, and is answered by the same rule.
   *
   * The shot that sinks a ship logs a line with its name, such as `You have sunk my Carrier`.
   *
   * For an invalid square it reports an error with `console.error`, records nothing and returns -1.
   */
  shot(row: string, column: number): number {
    const y = ROW_LETTERS.indexOf(row);
    const x = column - 1;
    if (!this.isOnBoard(y, x)) {
      if (this.testMode) {
        console.error(`There is no square in row "${row}", column ${column}.`);
      }
      return -1;
    }

    const isRepeat = this.shots[y][x];
    this.shots[y][x] = true;
    const ship = this.squares[y][x];
    if (ship === null) {
      return 0;
    }
    if (!isRepeat) {
      ship.takeHit();
      if (ship.isSunk()) {
        this.print(`You have sunk my ${ship.getName()}`);
      }
    }
    return ship.isSunk() ? 2 : 1;
  }

  /**
   * Logs ten lines of ten digits, row "a" first, and nothing else: 0 for a square that was not shot, 1 for
   * one that was shot and has no ship, 2 for one that was shot and has a ship.
   */
  printBoard(): void {
    for (let y = 0; y < SIZE; y++) {
      let line = "";
      for (let x = 0; x < SIZE; x++) {
        line += this.digitAt(y, x);
      }
      this.print(line);
    }
  }

  /**
   * Logs one line for each ship, sunk or not, in the order they were added, and nothing else. A line has
   * the name, length, first square and direction: `Carrier 5 a1 horizontal` or `Sub 3 c10 vertical`.
   */
  printShips(): void {
    for (const ship of this.ships) {
      this.print(ship.toString());
    }
  }

  private isOnBoard(y: number, x: number): boolean {
    return y >= 0 && y < SIZE && Number.isInteger(x) && x >= 0 && x < SIZE;
  }

  private isFree(y: number, x: number): boolean {
    return this.isOnBoard(y, x) && this.squares[y][x] === null;
  }

  private digitAt(y: number, x: number): string {
    if (!this.shots[y][x]) {
      return "0";
    }
    return this.squares[y][x] === null ? "1" : "2";
  }

  private print(line: string): void {
    if (this.testMode) {
      console.log(line);
    }
  }
}
