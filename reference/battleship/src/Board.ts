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

  private size: number;
  // Map and Set compare objects by identity, so the key of a cell is its text.
  private shipAt = new Map<string, Ship>();
  private seen = new Set<string>();
  private crafts = 0;
  private destroyed = 0;

  /**
   * Makes an empty board of `size` by `size` cells. A size below `MIN_BOARD_SIZE` or above
   * `MAX_BOARD_SIZE` reports an error and becomes `MIN_BOARD_SIZE`.
   */
  constructor(size: number) {
    if (size >= Board.MIN_BOARD_SIZE && size <= Board.MAX_BOARD_SIZE) {
      this.size = size;
    } else {
      console.error(`A board cannot have size ${size}.`);
      this.size = Board.MIN_BOARD_SIZE;
    }
  }

  /** Returns the number of columns, which is also the number of rows. */
  getSize(): number {
    return this.size;
  }

  /** True when both components of `c` are from 0 to size - 1. Never reports an error. */
  checkCoordinate(c: Coordinate): boolean {
    const x = c.get(0);
    const y = c.get(1);
    return x >= 0 && x < this.size && y >= 0 && y < this.size;
  }

  /**
   * Places `ship` with the corner of its square at `position`, counts it and returns true. Only the ship's
   * own cells must fit: the position may be negative, and the square may hang over the edge.
   *
   * If a cell of the ship is off the board, is taken, or touches a taken cell (corners count), reports an
   * error and returns false. Then neither the board nor the ship changes.
   */
  addShip(ship: Ship, position: Coordinate): boolean {
    const cells = ship.getAbsolutePositions(position);
    for (const cell of cells) {
      if (!this.checkCoordinate(cell)) {
        console.error(`The cell ${cell} is off the board.`);
        return false;
      }
      if (this.getShip(cell) !== null) {
        console.error(`The cell ${cell} is taken.`);
        return false;
      }
    }
    for (const neighbour of this.getNeighborhood(ship, position)) {
      if (this.getShip(neighbour) !== null) {
        console.error(`The ship would touch the one at ${neighbour}.`);
        return false;
      }
    }

    for (const cell of cells) {
      this.shipAt.set(cell.toString(), ship);
    }
    ship.setPosition(position);
    this.crafts++;
    return true;
  }

  /**
   * Returns the very ship object that fills the cell `c`, hit or not. Returns `null` for water and for a
   * cell off the board. Never reports an error.
   */
  getShip(c: Coordinate): Ship | null {
    return this.shipAt.get(c.toString()) ?? null;
  }

  /** True if a shot has marked the cell `c` as seen. False for a cell off the board, with no error. */
  isSeen(c: Coordinate): boolean {
    return this.seen.has(c.toString());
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
    if (!this.checkCoordinate(c)) {
      console.error(`The shot at ${c} is off the board.`);
      return CellStatus.WATER;
    }
    this.seen.add(c.toString());

    const ship = this.getShip(c);
    if (ship === null) return CellStatus.WATER;

    const isNewDamage = ship.hit(c);
    if (!ship.isShotDown()) return CellStatus.HIT;

    if (isNewDamage) this.destroyed++;
    for (const neighbour of this.getNeighborhood(ship)) {
      this.seen.add(neighbour.toString());
    }
    return CellStatus.DESTROYED;
  }

  /** True when as many ships have been destroyed as were added, so also on a board with no ships. */
  areAllCraftsDestroyed(): boolean {
    return this.destroyed === this.crafts;
  }

  /**
   * Returns the cells of the board that would touch `ship` at `position` (corners count), each once and
   * without the ship's own cells. The ship need not be on this board, or fit on it. With no position it uses
   * the ship's own, and the set is empty if there is none. Both cases must run the same code.
   */
  getNeighborhood(ship: Ship, position?: Coordinate): Set<Coordinate> {
    const cells = ship.getAbsolutePositions(position);
    const neighbours = new Map<string, Coordinate>();
    for (const cell of cells) {
      for (const adjacent of cell.adjacentCoordinates()) {
        if (this.checkCoordinate(adjacent)) neighbours.set(adjacent.toString(), adjacent);
      }
    }
    for (const cell of cells) {
      neighbours.delete(cell.toString());
    }
    return new Set(neighbours.values());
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
    const lines: string[] = [];
    for (let y = 0; y < this.size; y++) {
      let line = "";
      for (let x = 0; x < this.size; x++) {
        const cell = new Coordinate(x, y);
        line += unveil ? this.symbolForOwner(cell) : this.symbolForOpponent(cell);
      }
      lines.push(line);
    }
    return lines.join("\n");
  }

  /** Returns text such as `Board 10; crafts: 6; destroyed: 2`: the size, the ships added, the ships sunk. */
  toString(): string {
    return `Board ${this.size}; crafts: ${this.crafts}; destroyed: ${this.destroyed}`;
  }

  private symbolForOwner(cell: Coordinate): string {
    const ship = this.getShip(cell);
    if (ship === null) return Board.WATER_SYMBOL;
    return ship.isHit(cell) ? Board.HIT_SYMBOL : ship.getSymbol();
  }

  private symbolForOpponent(cell: Coordinate): string {
    if (!this.isSeen(cell)) return Board.NOTSEEN_SYMBOL;
    const ship = this.getShip(cell);
    if (ship === null) return Board.WATER_SYMBOL;
    return ship.isShotDown() ? ship.getSymbol() : Board.HIT_SYMBOL;
  }
}
