import type { Pen, Point } from "./Pen.js";

const SHORTEST_SIDE = 10;
const LINE_WIDTH = 2;

/** Returns the length of the straight line between two points. */
export function distance(a: Point, b: Point): number {
  const across = b.x - a.x;
  const down = b.y - a.y;
  return Math.sqrt(across * across + down * down);
}

/**
 * Draws nested squares in an area of `width` by `height`, with a loop and without recursion.
 *
 * Think of the largest square that fits in the middle of the area, but do not draw it. The first square
 * that you draw joins the midpoints of its sides, and each next one joins the midpoints of the one before.
 * A square is drawn only if its side is at least 10. Round nothing.
 *
 * Squares that stand on a corner are "orange", upright ones are "blue", and every line is 2 wide.
 */
export function paint(pen: Pen, width: number, height: number): void {
  const size = Math.min(width, height);
  const left = (width - size) / 2;
  const top = (height - size) / 2;
  let corners = midpoints([
    { x: left, y: top },
    { x: left + size, y: top },
    { x: left + size, y: top + size },
    { x: left, y: top + size },
  ]);
  let onCorner = true;

  pen.lineWidth = LINE_WIDTH;
  while (distance(corners[0], corners[1]) >= SHORTEST_SIDE) {
    pen.strokeStyle = onCorner ? "orange" : "blue";
    drawSquare(pen, corners);
    corners = midpoints(corners);
    onCorner = !onCorner;
  }
}

function midpoints(corners: Point[]): Point[] {
  const middles: Point[] = [];
  for (let i = 0; i < corners.length; i++) {
    const next = corners[(i + 1) % corners.length];
    middles.push({ x: (corners[i].x + next.x) / 2, y: (corners[i].y + next.y) / 2 });
  }
  return middles;
}

function drawSquare(pen: Pen, corners: Point[]): void {
  pen.beginPath();
  // On an empty path, the first lineTo only moves the pen.
  for (const corner of corners) {
    pen.lineTo(corner.x, corner.y);
  }
  pen.closePath();
  pen.stroke();
}
