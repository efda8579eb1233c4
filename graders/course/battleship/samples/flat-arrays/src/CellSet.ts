import type { Coordinate } from "./Coordinate.js";

/** A Set that goes by value. */
export class CellSet extends Set<Coordinate> {
  override has(c: Coordinate): boolean {
    for (const member of this) if (member.equals(c)) return true;
    return false;
  }

  override add(c: Coordinate): this {
    return this.has(c) ? this : super.add(c);
  }
}
