// This file is given. Grading uses the instructor's copy, so leave it as it is.

/** What you draw with: the few members of a browser's `CanvasRenderingContext2D` that you need. */
export interface Pen {
  /** The colour that `stroke` paints with. It starts as black. */
  strokeStyle: string | object;
  /** The width that `stroke` paints with. It starts as 1. */
  lineWidth: number;
  /** Empties the path. What has been painted stays. */
  beginPath(): void;
  /** Goes to a point without adding a line to the path. */
  moveTo(x: number, y: number): void;
  /** Adds a line to the path, from the last point to this one. On an empty path it acts as `moveTo`. */
  lineTo(x: number, y: number): void;
  /** Adds a line back to the point of the last `moveTo`. */
  closePath(): void;
  /** Paints the whole path, with the colour and the width as they are now. The path is kept. */
  stroke(): void;
}

/** (0, 0) is the top left of the area. x grows to the right, and y grows downward. */
export interface Point {
  x: number;
  y: number;
}
