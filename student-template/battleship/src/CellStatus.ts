// This file is given. Grading uses the instructor's copy, so leave it as it is.

/** The answer to a shot. */
export enum CellStatus {
  WATER = "WATER",
  HIT = "HIT",
  DESTROYED = "DESTROYED",
}
