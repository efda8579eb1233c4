/** A cell of a grid. Component 0 is x, the column. Component 1 is y, the row. */
export class Coordinate {
  private x: number;
  private y: number;

  /** Makes the cell in column `x` and row `y`. Either may be negative. */
  constructor(x: number, y: number);
  /** The copy constructor: makes a coordinate equal to `other`. Changing one never changes the other. */
  constructor(other: Coordinate);
  constructor(xOrOther: number | Coordinate, y: number = 0) {
    if (typeof xOrOther === "number") {
      this.x = xOrOther;
      this.y = y;
    } else {
      this.x = xOrOther.x;
      this.y = xOrOther.y;
    }
  }

  /** Returns x for component 0 and y for component 1. For any other, reports an error and returns -1. */
  get(component: number): number {
    if (component === 0) return this.x;
    if (component === 1) return this.y;
    console.error(`A coordinate has no component ${component}.`);
    return -1;
  }

  /** Changes x for component 0 and y for component 1. For any other, reports an error and changes nothing. */
  set(component: number, value: number): void {
    if (component === 0) {
      this.x = value;
    } else if (component === 1) {
      this.y = value;
    } else {
      console.error(`A coordinate has no component ${component}.`);
    }
  }

  /** Returns the sum as a new coordinate. Neither this one nor `other` changes. */
  add(other: Coordinate): Coordinate {
    return new Coordinate(this.x + other.x, this.y + other.y);
  }

  /** Returns this one minus `other` as a new coordinate. Neither of the two changes. */
  subtract(other: Coordinate): Coordinate {
    return new Coordinate(this.x - other.x, this.y - other.y);
  }

  /** True when `other` is a Coordinate with the same x and y. False for anything else, `null` included. */
  equals(other: unknown): boolean {
    return other instanceof Coordinate && this.x === other.x && this.y === other.y;
  }

  /** Returns text such as `(-3, 5)`, with one space after the comma. */
  toString(): string {
    return `(${this.x}, ${this.y})`;
  }

  /** Returns an equal, independent coordinate. It must be made by the copy constructor. */
  copy(): Coordinate {
    return new Coordinate(this);
  }

  /** Returns the 8 cells around this one, each once. Negative cells count, and this cell does not. */
  adjacentCoordinates(): Set<Coordinate> {
    const cells = new Set<Coordinate>();
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        if (dx !== 0 || dy !== 0) cells.add(new Coordinate(this.x + dx, this.y + dy));
      }
    }
    return cells;
  }
}
