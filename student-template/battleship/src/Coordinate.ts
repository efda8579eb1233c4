/** A cell of a grid. Component 0 is x, the column. Component 1 is y, the row. */
export class Coordinate {
  /** Makes the cell in column `x` and row `y`. Either may be negative. */
  constructor(x: number, y: number);
  /** The copy constructor: makes a coordinate equal to `other`. Changing one never changes the other. */
  constructor(other: Coordinate);
  constructor(xOrOther: number | Coordinate, y: number = 0) {
    // TODO: write the constructor.
    throw new Error("Coordinate.constructor is not implemented");
  }

  /** Returns x for component 0 and y for component 1. For any other, reports an error and returns -1. */
  get(component: number): number {
    // TODO: write get, as described above.
    throw new Error("Coordinate.get is not implemented");
  }

  /** Changes x for component 0 and y for component 1. For any other, reports an error and changes nothing. */
  set(component: number, value: number): void {
    // TODO: write set, as described above.
    throw new Error("Coordinate.set is not implemented");
  }

  /** Returns the sum as a new coordinate. Neither this one nor `other` changes. */
  add(other: Coordinate): Coordinate {
    // TODO: write add, as described above.
    throw new Error("Coordinate.add is not implemented");
  }

  /** Returns this one minus `other` as a new coordinate. Neither of the two changes. */
  subtract(other: Coordinate): Coordinate {
    // TODO: write subtract, as described above.
    throw new Error("Coordinate.subtract is not implemented");
  }

  /** True when `other` is a Coordinate with the same x and y. False for anything else, `null` included. */
  equals(other: unknown): boolean {
    // TODO: write equals, as described above.
    throw new Error("Coordinate.equals is not implemented");
  }

  /** Returns text such as `(-3, 5)`, with one space after the comma. */
  toString(): string {
    // TODO: write toString, as described above.
    throw new Error("Coordinate.toString is not implemented");
  }

  /** Returns an equal, independent coordinate. It must be made by the copy constructor. */
  copy(): Coordinate {
    // TODO: write copy, as described above.
    throw new Error("Coordinate.copy is not implemented");
  }

  /** Returns the 8 cells around this one, each once. Negative cells count, and this cell does not. */
  adjacentCoordinates(): Set<Coordinate> {
    // TODO: write adjacentCoordinates, as described above.
    throw new Error("Coordinate.adjacentCoordinates is not implemented");
  }
}
