import { range } from './util/lists.ts'
import { failWith } from './util/report.ts'

const isAxis = (n: number): n is 0 | 1 => n === 0 || n === 1
const clone = (c: Coordinate): Coordinate => new Coordinate(c)

export class Coordinate {
  private pair: readonly number[]

  constructor(x: number, y: number)
  constructor(other: Coordinate)
  constructor(x: number | Coordinate, y?: number) {
    this.pair = x instanceof Coordinate ? x.pair : Object.freeze([x, y ?? 0])
  }

  get(component: number): number {
    return isAxis(component) ? this.pair[component] : failWith(-1, { component })
  }

  set(component: number, value: number): void {
    this.pair = isAxis(component) ? this.pair.with(component, value) : failWith(this.pair, { component })
  }

  add({ pair: [x, y] }: Coordinate): Coordinate {
    return new Coordinate(this.pair[0] + x, this.pair[1] + y)
  }

  subtract(other: Coordinate): Coordinate {
    return new Coordinate(-(other.pair[0] - this.pair[0]), -(other.pair[1] - this.pair[1]))
  }

  equals(other: unknown): boolean {
    return other instanceof Coordinate && other.pair.every((value, axis) => value === this.pair[axis])
  }

  toString(): string {
    return `(${this.pair.join(', ')})`
  }

  copy(): Coordinate {
    return clone(this)
  }

  adjacentCoordinates(): Set<Coordinate> {
    return new Set(
      range(9)
        .map(n => this.subtract(new Coordinate((n % 3) - 1, Math.floor(n / 3) - 1)))
        .filter(c => !c.equals(this)),
    )
  }
}
