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

  /** Makes a board with no ships and no shots. */
  constructor() {
    // TODO: write the constructor, as described above.
    throw new Error("Board.constructor is not implemented");
  }

  /**
   * Places a new Ship and returns true. `row` and `column` give the leftmost square of a horizontal ship,
   * or the top square of a vertical one. Ships may touch, and may have the same name.
   *
   * Returns false, and changes nothing, if one of the squares is invalid or taken, or if the length is
   * not a whole number of at least 1.
   */
  addShip(name: string, length: number, row: string, column: number, horizontal: boolean): boolean {
    // TODO: write addShip, as described above.
    throw new Error("Board.addShip is not implemented");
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
    // TODO: write shot, as described above.
    throw new Error("Board.shot is not implemented");
  }

  /**
   * Logs ten lines of ten digits, row "a" first, and nothing else: 0 for a square that was not shot, 1 for
   * one that was shot and has no ship, 2 for one that was shot and has a ship.
   */
  printBoard(): void {
    // TODO: write printBoard, as described above.
    throw new Error("Board.printBoard is not implemented");
  }

  /**
   * Logs one line for each ship, sunk or not, in the order they were added, and nothing else. A line has
   * the name, length, first square and direction: `Carrier 5 a1 horizontal` or `Sub 3 c10 vertical`.
   */
  printShips(): void {
    // TODO: write printShips, as described above.
    throw new Error("Board.printShips is not implemented");
  }
}
