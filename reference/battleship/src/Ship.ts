import { Coordinate } from "./Coordinate.js";
import { Orientation } from "./Orientation.js";
import { HIT_SYMBOL, WATER_SYMBOL } from "./symbols.js";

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

  private orientation: Orientation;
  private symbol: string;
  private name: string;
  private position: Coordinate | null = null;

  /** Makes an undamaged ship that has no position yet. `symbol` is the character that draws it. */
  constructor(orientation: Orientation, symbol: string, name: string) {
    this.orientation = orientation;
    this.symbol = symbol;
    this.name = name;
  }

  /** Returns the name that the constructor was given. */
  getName(): string {
    return this.name;
  }

  /** Returns the symbol that the constructor was given. */
  getSymbol(): string {
    return this.symbol;
  }

  /** Returns the orientation that the constructor was given. */
  getOrientation(): Orientation {
    return this.orientation;
  }

  /** Returns the current values of `shape`, for all four orientations. The array itself or a copy will do. */
  getShape(): number[][] {
    return this.shape;
  }

  /** Returns a copy of the position, or `null` until one has been set. */
  getPosition(): Coordinate | null {
    if (this.position === null) return null;
    return this.position.copy();
  }

  /** Puts the top-left corner of the square on the board cell `position`. The ship keeps a copy of it. */
  setPosition(position: Coordinate): void {
    this.position = position.copy();
  }

  /**
   * Returns where the cell `c` of the square is in `shape[orientation]`: `y * BOUNDING_SQUARE_SIZE + x`.
   * Here `c` counts from the corner of the square, so (3, 2) gives 13 wherever the ship is.
   */
  getShapeIndex(c: Coordinate): number {
    return c.get(1) * Ship.BOUNDING_SQUARE_SIZE + c.get(0);
  }

  /**
   * Returns the board cells that the ship would fill at `position`, each once, even those that are hit or
   * off the board. The ship does not move. With no argument it uses the ship's own position, and the set is
   * empty if there is none. Both cases must run the same code: do not write the loop twice.
   */
  getAbsolutePositions(position?: Coordinate): Set<Coordinate> {
    const cells = new Set<Coordinate>();
    const corner = position ?? this.position;
    if (corner === null) return cells;

    for (let y = 0; y < Ship.BOUNDING_SQUARE_SIZE; y++) {
      for (let x = 0; x < Ship.BOUNDING_SQUARE_SIZE; x++) {
        const inSquare = new Coordinate(x, y);
        const value = this.shape[this.orientation][this.getShapeIndex(inSquare)];
        if (value !== 0) cells.add(corner.add(inSquare));
      }
    }
    return cells;
  }

  /**
   * If the board cell `c` is an intact cell of the ship, marks it with `HIT_VALUE` in `shape[orientation]`
   * and returns true. Changes nothing and returns false for a cell that is already hit, for any other cell
   * however far away, and for a ship without a position.
   */
  hit(c: Coordinate): boolean {
    const index = this.indexUnder(c);
    if (index === null) return false;
    if (this.shape[this.orientation][index] !== Ship.CRAFT_VALUE) return false;
    this.shape[this.orientation][index] = Ship.HIT_VALUE;
    return true;
  }

  /** True once every cell of the ship has been hit, however many it has. False for a new ship. */
  isShotDown(): boolean {
    return !this.shape[this.orientation].includes(Ship.CRAFT_VALUE);
  }

  /** True only if the board cell `c` is a cell of this ship and has been hit. False without a position. */
  isHit(c: Coordinate): boolean {
    const index = this.indexUnder(c);
    if (index === null) return false;
    return this.shape[this.orientation][index] === Ship.HIT_VALUE;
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
    const border = " " + "-".repeat(Ship.BOUNDING_SQUARE_SIZE);
    const lines = [`${this.name} (${Orientation[this.orientation]})`, border];
    for (let y = 0; y < Ship.BOUNDING_SQUARE_SIZE; y++) {
      let line = "";
      for (let x = 0; x < Ship.BOUNDING_SQUARE_SIZE; x++) {
        line += this.symbolAt(new Coordinate(x, y));
      }
      lines.push(`|${line}|`);
    }
    lines.push(border);
    return lines.join("\n");
  }

  /** The index in the shape of the board cell `c`, or `null` if the square does not cover that cell. */
  private indexUnder(c: Coordinate): number | null {
    if (this.position === null) return null;
    const inSquare = c.subtract(this.position);
    if (!this.fitsSquare(inSquare.get(0)) || !this.fitsSquare(inSquare.get(1))) return null;
    return this.getShapeIndex(inSquare);
  }

  private fitsSquare(component: number): boolean {
    return component >= 0 && component < Ship.BOUNDING_SQUARE_SIZE;
  }

  private symbolAt(inSquare: Coordinate): string {
    const value = this.shape[this.orientation][this.getShapeIndex(inSquare)];
    if (value === Ship.CRAFT_VALUE) return this.symbol;
    if (value === Ship.HIT_VALUE) return HIT_SYMBOL;
    return WATER_SYMBOL;
  }
}
