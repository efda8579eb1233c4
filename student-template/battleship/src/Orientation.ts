// This file is given. Grading uses the instructor's copy, so leave it as it is.

/** The way a ship faces. Its number picks a row of the ship's `shape`. */
export enum Orientation {
  NORTH,
  EAST,
  SOUTH,
  WEST,
}
