import { demand, guarded } from "./errors.js";

const KEYS = ["column", "row"] as const;

function keyOf(component: number): (typeof KEYS)[number] {
  demand(component in KEYS, `There is no component ${component}`);
  return KEYS[component];
}

export function* grid(side: number, start = 0): Generator<Coordinate> {
  for (let row = start; row < start + side; row++) {
    for (let column = start; column < start + side; column++) yield new Coordinate(column, row);
  }
}

export class Coordinate {
  private state: { column: number; row: number };

  constructor(x: number, y: number);
  constructor(other: Coordinate);
  constructor(first: number | Coordinate, second?: number) {
    this.state = typeof first === "number" ? { column: first, row: second as number } : structuredClone(first.state);
  }

  *[Symbol.iterator](): Generator<number> {
    yield this.state.column;
    yield this.state.row;
  }

  get(component: number): number {
    return guarded(() => this.state[keyOf(component)], -1);
  }

  set(component: number, value: number): void {
    guarded(() => void (this.state[keyOf(component)] = value), undefined);
  }

  private combine(other: Coordinate, sign: number): Coordinate {
    const [x, y] = other;
    return new Coordinate(this.state.column + sign * x, this.state.row + sign * y);
  }

  add(other: Coordinate): Coordinate {
    return this.combine(other, +1);
  }

  subtract(other: Coordinate): Coordinate {
    return this.combine(other, -1);
  }

  equals(other: unknown): boolean {
    return other instanceof Coordinate && JSON.stringify(other.state) === JSON.stringify(this.state);
  }

  toString(): string {
    return `(${[...this].join(", ")})`;
  }

  copy(): Coordinate {
    let twin: Coordinate;
    twin = new Coordinate(this);
    return twin;
  }

  adjacentCoordinates(): Set<Coordinate> {
    const block = Array.from(grid(3, -1), (step) => this.add(step));
    return new Set(block.toSpliced(4, 1));
  }
}
