import { CellSet } from "./CellSet.js";

enum Axis { X, Y }

export class Coordinate {
  private readonly data: Float64Array;

  constructor(x: number, y: number);
  constructor(other: Coordinate);
  constructor(source: number | Coordinate, y = 0) {
    this.data = new Float64Array(typeof source === "object" ? source.data : [source, y]);
  }

  get x(): number { return this.data[Axis.X]; }
  get y(): number { return this.data[Axis.Y]; }

  private static accepts(component: number): boolean {
    if (component in Axis) return true;
    console.warn("Checking a component");
    console.error("%cNo such component", "color: red");
    return false;
  }

  get(component: number): number { return Coordinate.accepts(component) ? this.data[component] : -1; }
  set(component: number, value: number): void { if (Coordinate.accepts(component)) this.data[component] = value; }
  add(other: Coordinate): Coordinate { return new Coordinate(this.x + other.x, this.y + other.y); }
  subtract(other: Coordinate): Coordinate { return this.add(new Coordinate(other.x * -1, other.y * -1)); }
  equals(other: unknown): boolean { return other instanceof Coordinate && `${other}` === `${this}`; }
  toString(): string { return `(${this.x}, ${this.y})`; }
  copy(): Coordinate { return Coordinate.from(this); }
  static from(source: Coordinate): Coordinate { return new Coordinate(source); }

  adjacentCoordinates(): Set<Coordinate> {
    const ring = new CellSet();
    for (const d of [1, 0, -1]) {
      ring.add(new Coordinate(this.x + d, this.y + 1)).add(new Coordinate(this.x + d, this.y - 1));
      ring.add(new Coordinate(this.x + 1, this.y + d)).add(new Coordinate(this.x - 1, this.y + d));
    }
    return ring;
  }
}
