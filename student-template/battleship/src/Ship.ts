import { Coordinate } from "./Coordinate.js";
import { Orientation } from "./Orientation.js";

/** A ship: a pattern of cells inside a square, which can be placed and shot at. */
export class Ship {
  /** The number of columns, and of rows, of the square. Grading also tries another value here. */
  static readonly BOUNDING_SQUARE_SIZE = 5;
  /** In `shape`, a cell of the ship that is intact. */
  static readonly CRAFT_VALUE = 1;
  /** In `shape`, a cell of the ship that has been hit. */
  static readonly HIT_VALUE = -1;

  /**
   * `shape[orientation]` is the square, written row after row: 0 for an empty cell, `CRAFT_VALUE` or
   * `HIT_VALUE`. Leave this declaration as it is. A subclass may replace the pattern after your
   * constructor has run, so read `shape` each time you need it.
   */
  protected shape: number[][] = [
    [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0], // NORTH
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], // EAST
    [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0], // SOUTH
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], // WEST
  ];

  /** Makes an undamaged ship that has no position yet. `symbol` is the character that draws it. */
  constructor(orientation: Orientation, symbol: string, name: string) {
    // TODO: write the constructor, as described above.
    throw new Error("Ship.constructor is not implemented");
  }

  /** Returns the name that the constructor was given. */
  getName(): string {
    // TODO: write getName, as described above.
    throw new Error("Ship.getName is not implemented");
  }

  /** Returns the symbol that the constructor was given. */
  getSymbol(): string {
    // TODO: write getSymbol, as described above.
    throw new Error("Ship.getSymbol is not implemented");
  }

  /** Returns the orientation that the constructor was given. */
  getOrientation(): Orientation {
    // TODO: write getOrientation, as described above.
    throw new Error("Ship.getOrientation is not implemented");
  }

  /** Returns the current values of `shape`, for all four orientations. The array itself or a copy will do. */
  getShape(): number[][] {
    // TODO: write getShape, as described above.
    throw new Error("Ship.getShape is not implemented");
  }

  /** Returns a copy of the position, or `null` until one has been set. */
  getPosition(): Coordinate | null {
    // TODO: write getPosition, as described above.
    throw new Error("Ship.getPosition is not implemented");
  }

  /** Puts the top-left corner of the square on the board cell `position`. The ship keeps a copy of it. */
  setPosition(position: Coordinate): void {
    // TODO: write setPosition, as described above.
    throw new Error("Ship.setPosition is not implemented");
  }

  /**
   * Returns where the cell `c` of the square is in `shape[orientation]`: `y * BOUNDING_SQUARE_SIZE + x`.
   * Here `c` counts from the corner of the square, so (3, 2) gives 13 wherever the ship is.
   */
  getShapeIndex(c: Coordinate): number {
    // TODO: write getShapeIndex, as described above.
    throw new Error("Ship.getShapeIndex is not implemented");
  }

  /**
   * Returns the board cells that the ship would fill at `position`, each once, even those that are hit or
   * off the board. The ship does not move. With no argument it uses the ship's own position, and the set is
   * empty if there is none. Both cases must run the same code: do not write the loop twice.
   */
  getAbsolutePositions(position?: Coordinate): Set<Coordinate> {
    // TODO: write getAbsolutePositions, as described above.
    throw new Error("Ship.getAbsolutePositions is not implemented");
  }

  /**
   * If the board cell `c` is an intact cell of the ship, marks it with `HIT_VALUE` in `shape[orientation]`
   * and returns true. Changes nothing and returns false for a cell that is already hit, for any other cell
   * however far away, and for a ship without a position.
   */
  hit(c: Coordinate): boolean {
    // TODO: write hit, as described above.
    throw new Error("Ship.hit is not implemented");
  }

  /** True once every cell of the ship has been hit, however many it has. False for a new ship. */
  isShotDown(): boolean {
    // TODO: write isShotDown, as described above.
    throw new Error("Ship.isShotDown is not implemented");
  }

  /** True only if the board cell `c` is a cell of this ship and has been hit. False without a position. */
  isHit(c: Coordinate): boolean {
    // TODO: write isHit, as described above.
    throw new Error("Ship.isHit is not implemented");
  }

  /**
   * Draws the ship, with or without a position: its name and orientation, a border, the square between
   * bars, and the border again, with no newline at the end. A border is a space and then a dash for each
   * column. An intact cell is the ship's symbol, a hit one `HIT_SYMBOL`, and an empty one `WATER_SYMBOL`.
   *
   * ```text
   * Kontiki (SOUTH)
   *  -----
   * |     |
   * |  #  |
   * |  •  |
   * |  #  |
   * |     |
   *  -----
   * ```
   */
  toString(): string {
    // TODO: write toString, as described above.
    throw new Error("Ship.toString is not implemented");
  }
}
