// A pen that notes down what a canvas would paint. You do not need to read or change this folder.
import type { Pen, Point } from "../../../src/Pen.js";
import { isInvisible, readColour } from "./colours.js";

export interface Line {
  from: Point;
  to: Point;
  colour: string;
  width: number;
}

/** One call of `stroke`, which painted the first `count` lines of a path. */
interface Stroke {
  path: [Point, Point][];
  count: number;
  colour: string;
  width: number;
}

/** Over twice what the largest drawing needs when it is made of lines one unit long. */
const MOST_LINES = 100_000;

export class RecordingPen implements Pen {
  #colour = "#000000";
  #width = 1;
  #path: [Point, Point][] = [];
  #start: Point | undefined;
  #current: Point | undefined;
  #strokes: Stroke[] = [];
  #linesAdded = 0;

  get strokeStyle(): string | object {
    return this.#colour;
  }

  set strokeStyle(value: string | object) {
    this.#colour = readColour(value) ?? this.#colour;
  }

  get lineWidth(): number {
    return this.#width;
  }

  set lineWidth(value: number) {
    if (Number.isFinite(+value) && +value > 0) this.#width = +value;
  }

  beginPath(): void {
    this.#path = [];
    this.#start = this.#current = undefined;
  }

  moveTo(x: number, y: number): void {
    const to = pointAt(x, y);
    if (to) this.#start = this.#current = to;
  }

  lineTo(x: number, y: number): void {
    const from = this.#current;
    const to = pointAt(x, y);
    if (!to) return;
    if (++this.#linesAdded > MOST_LINES) {
      throw new Error(`paint has added ${MOST_LINES} lines and is still going. Does its loop ever stop?`);
    }
    if (!from) this.#start = to;
    else if (from.x !== to.x || from.y !== to.y) this.#path.push([from, to]);
    this.#current = to;
  }

  closePath(): void {
    if (this.#start) this.lineTo(this.#start.x, this.#start.y);
  }

  stroke(): void {
    if (this.#path.length === 0 || isInvisible(this.#colour)) return;
    const stroke = { path: this.#path, count: this.#path.length, colour: this.#colour, width: this.#width };
    while (hides(stroke, this.#strokes.at(-1))) this.#strokes.pop();
    this.#strokes.push(stroke);
  }

  /** The lines that a painter leaves with a blank pen, in the order they were painted. */
  static record(painter: (pen: Pen) => void): Line[] {
    const pen = new RecordingPen();
    painter(pen);
    return pen.#strokes.flatMap(({ path, count, colour, width }) =>
      path.slice(0, count).map(([from, to]) => ({ from, to, colour, width })),
    );
  }
}

/** A canvas ignores a call with NaN or Infinity in it. */
function pointAt(x: number, y: number): Point | undefined {
  return Number.isFinite(+x) && Number.isFinite(+y) ? { x: +x, y: +y } : undefined;
}

function hides(later: Stroke, earlier: Stroke | undefined): boolean {
  return later.path === earlier?.path && later.width >= earlier.width;
}
