// Works out how one side of a square looks, however many lines were painted along it.
import type { Point } from "../../../src/Pen.js";
import type { Line } from "./pen.js";

/** How far a coordinate may be off, with a hair more for the rounding of numbers. */
export const TOLERANCE = 0.01 + 1e-6;

export interface Look {
  colours: string[];
  width: number;
}

export class Side {
  readonly length: number;
  readonly #direction: Point;
  /** x and y may both be off, which counts for more on a slanting side. */
  readonly #slack: number;
  readonly #pieces: { begin: number; end: number; line: Line }[] = [];

  constructor(
    readonly from: Point,
    readonly to: Point,
  ) {
    this.length = Math.hypot(to.x - from.x, to.y - from.y);
    this.#direction = { x: (to.x - from.x) / this.length, y: (to.y - from.y) / this.length };
    this.#slack = TOLERANCE * (Math.abs(this.#direction.x) + Math.abs(this.#direction.y));
  }

  /** How far along the side a point is, or undefined if it is not on the side. */
  #place(point: Point): number | undefined {
    const x = point.x - this.from.x;
    const y = point.y - this.from.y;
    const along = x * this.#direction.x + y * this.#direction.y;
    const aside = x * this.#direction.y - y * this.#direction.x;
    const slack = this.#slack;
    const isOn = aside >= -slack && aside <= slack && along >= -slack && along <= this.length + slack;
    return isOn ? along : undefined;
  }

  /** Adds the line if it lies on this side, and says whether it did. */
  take(line: Line): boolean {
    const from = this.#place(line.from);
    const to = this.#place(line.to);
    if (from === undefined || to === undefined) return false;
    this.#pieces.push({ begin: Math.min(from, to), end: Math.max(from, to), line });
    return true;
  }

  /** The look of each stretch between the ends of lines. A stretch with no paint has no colours. */
  stretches(): Look[] {
    if (this.#pieces.length === 0) return [{ colours: [], width: 0 }];
    const ends = this.#pieces.flatMap(({ begin, end }) => [begin, end]);
    const cuts = [...new Set([0, this.length, ...ends])].sort((a, b) => a - b);
    const indexOf = new Map(cuts.map((cut, index) => [cut, index]));
    const visible: Line[][] = cuts.slice(1).map(() => []);
    for (const { begin, end, line } of this.#pieces) {
      for (let index = indexOf.get(begin) ?? 0; cuts[index] < end; index++) {
        // Only a wider line still shows from under a later one.
        visible[index] = [...visible[index].filter(({ width }) => width > line.width), line];
      }
    }
    return visible
      .filter((_, index) => cuts[index + 1] - cuts[index] > 2 * this.#slack)
      .map((lines) => ({ colours: lines.map(({ colour }) => colour), width: lines[0]?.width ?? 0 }));
  }
}
