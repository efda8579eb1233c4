import { CellStatus } from './CellStatus.ts'
import { Coordinate } from './Coordinate.ts'
import type { Ship } from './Ship.ts'
import { HIT_SYMBOL, NOTSEEN_SYMBOL, WATER_SYMBOL } from './symbols.ts'
import { range, uniqueBy } from './util/lists.ts'
import { failWith } from './util/report.ts'

const includes = (cells: Iterable<Coordinate>, c: Coordinate) => [...cells].some(cell => cell.equals(c))

const strike = (ship: Ship, c: Coordinate) => (ship.hit(c), ship.isShotDown() ? CellStatus.DESTROYED : CellStatus.HIT)

// Only the ships and the shots are stored. Everything else is worked out when it is asked for.
export class Board {
  static readonly MIN_BOARD_SIZE = 5;
  static readonly MAX_BOARD_SIZE = 20;
  static readonly HIT_SYMBOL = HIT_SYMBOL;
  static readonly WATER_SYMBOL = WATER_SYMBOL;
  static readonly NOTSEEN_SYMBOL = NOTSEEN_SYMBOL;

  private ships: readonly Ship[] = []
  private shots: readonly Coordinate[] = []

  constructor(private readonly size: number) {
    if (!(Board.MIN_BOARD_SIZE <= size && size <= Board.MAX_BOARD_SIZE)) this.size = failWith(Board.MIN_BOARD_SIZE, size)
  }

  private get sunk(): Ship[] {
    return this.ships.filter(ship => ship.isShotDown())
  }

  getSize() { return this.size }

  checkCoordinate(c: Coordinate): boolean {
    return [c.get(0), c.get(1)].every(n => n >= 0 && n < this.size)
  }

  addShip(ship: Ship, position: Coordinate): boolean {
    const cells = [...ship.getAbsolutePositions(position)]
    if (cells.some(c => !this.checkCoordinate(c))) return failWith(false, 'outside')
    if ([...cells, ...this.getNeighborhood(ship, position)].some(c => this.getShip(c))) return failWith(false, 'contact')
    ship.setPosition(position)
    this.ships = [...this.ships, ship]
    return true
  }

  getShip(c: Coordinate): Ship | null {
    return this.ships.find(ship => includes(ship.getAbsolutePositions(), c)) ?? null
  }

  isSeen(c: Coordinate): boolean {
    return includes(this.shots, c) || this.sunk.some(ship => includes(this.getNeighborhood(ship), c))
  }

  hit(c: Coordinate): CellStatus {
    if (!this.checkCoordinate(c)) return failWith(CellStatus.WATER, c)
    this.shots = [...this.shots, c.copy()]
    const ship = this.getShip(c)
    return ship ? strike(ship, c) : CellStatus.WATER
  }

  areAllCraftsDestroyed(): boolean {
    return this.ships.every(ship => ship.isShotDown())
  }

  getNeighborhood(ship: Ship, position = ship.getPosition()): Set<Coordinate> {
    const cells = position ? [...ship.getAbsolutePositions(position)] : []
    const near = uniqueBy(cells.flatMap(c => [...c.adjacentCoordinates()]), String)
    return new Set(near.filter(c => this.checkCoordinate(c) && !includes(cells, c)))
  }

  show(unveil: boolean): string {
    const mark = (c: Coordinate, ship = this.getShip(c)) =>
      !unveil && !this.isSeen(c) ? NOTSEEN_SYMBOL
        : !ship ? WATER_SYMBOL
        : (unveil ? ship.isHit(c) : !ship.isShotDown()) ? HIT_SYMBOL
        : ship.getSymbol()
    return range(this.size).map(y => range(this.size).map(x => mark(new Coordinate(x, y))).join('')).join('\n')
  }

  toString(): string {
    return `Board ${this.size}; crafts: ${this.ships.length}; destroyed: ${this.sunk.length}`
  }
}
