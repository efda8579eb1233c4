import { Coordinate } from './Coordinate.ts'
import { Orientation } from './Orientation.ts'
import { HIT_SYMBOL, WATER_SYMBOL } from './symbols.ts'
import { range } from './util/lists.ts'

export class Ship {
  static readonly BOUNDING_SQUARE_SIZE = 5;
  static readonly CRAFT_VALUE = 1;
  static readonly HIT_VALUE = -1;
  protected shape: number[][] = [
    [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
  ];

  constructor(
    private readonly orientation: Orientation,
    private readonly symbol: string,
    private readonly name: string,
    private position: Coordinate | null = null,
  ) {}

  get side(): number {
    return Math.sqrt(this.shape[this.orientation].length)
  }

  getName() { return this.name }
  getSymbol() { return this.symbol }
  getOrientation() { return this.orientation }
  getShape() { return structuredClone(this.shape) }
  getPosition() { return this.position?.copy() ?? null }
  setPosition(position: Coordinate) { this.position = position.copy() }
  getShapeIndex(c: Coordinate) { return c.get(1) * this.side + c.get(0) }

  getAbsolutePositions(position: Coordinate | null = this.position): Set<Coordinate> {
    return new Set(
      position === null
        ? []
        : this.shape[this.orientation]
            .flatMap((value, index) => (value ? [index] : []))
            .map(index => position.add(new Coordinate(index % this.side, Math.trunc(index / this.side)))),
    )
  }

  private valueAt(c: Coordinate): number {
    const local = this.position && c.subtract(this.position)
    return local && [0, 1].map(axis => local.get(axis)).every(n => 0 <= n && n < this.side)
      ? this.shape[this.orientation][this.getShapeIndex(local)]
      : 0
  }

  hit(c: Coordinate): boolean {
    if (this.valueAt(c) !== Ship.CRAFT_VALUE) return false
    const index = this.getShapeIndex(c.subtract(this.position!))
    this.shape = this.shape.with(this.orientation, this.shape[this.orientation].with(index, Ship.HIT_VALUE))
    return true
  }

  isShotDown(): boolean {
    return this.shape[this.orientation].filter(value => value === Ship.CRAFT_VALUE).length < 1
  }

  isHit(c: Coordinate): boolean {
    return this.valueAt(c) === Ship.HIT_VALUE
  }

  toString(): string {
    const look: Record<number, string> = { 0: WATER_SYMBOL, [Ship.CRAFT_VALUE]: this.symbol, [Ship.HIT_VALUE]: HIT_SYMBOL }
    const marks = this.shape[this.orientation].map(value => look[value])
    const rule = ` ${range(this.side).map(() => '-').join('')}`
    const rows = range(this.side).map(y => `|${marks.slice(y * this.side, (y + 1) * this.side).join('')}|`)
    return [`${this.name} (${Orientation[this.orientation]})`, rule, ...rows, rule].join('\n')
  }
}
