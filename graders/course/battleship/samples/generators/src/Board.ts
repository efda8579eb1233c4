import { CellStatus } from "./CellStatus.js";
import { Coordinate, grid } from "./Coordinate.js";
import { demand, guarded } from "./errors.js";
import { Ship } from "./Ship.js";
import { HIT_SYMBOL, NOTSEEN_SYMBOL, WATER_SYMBOL } from "./symbols.js";

class Chart<T> {
  private readonly entries: Record<string, T> = {};

  read(c: Coordinate): T | undefined {
    return this.entries[String(c)];
  }

  write(cells: Iterable<Coordinate>, value: T): this {
    for (const c of cells) this.entries[String(c)] = value;
    return this;
  }
}

export class Board {
  static readonly MIN_BOARD_SIZE = 5;
  static readonly MAX_BOARD_SIZE = 20;
  static readonly HIT_SYMBOL = HIT_SYMBOL;
  static readonly WATER_SYMBOL = WATER_SYMBOL;
  static readonly NOTSEEN_SYMBOL = NOTSEEN_SYMBOL;

  protected readonly size: number;
  protected readonly occupants = new Chart<Ship>();
  protected readonly sightings = new Chart<true>();
  protected readonly afloat = new Map<Ship, boolean>();

  constructor(size: number) {
    this.size = guarded(() => {
      demand(size >= Board.MIN_BOARD_SIZE, "Too small");
      demand(size <= Board.MAX_BOARD_SIZE, "Too large");
      return size;
    }, Board.MIN_BOARD_SIZE);
  }

  getSize(): number {
    return this.size;
  }

  checkCoordinate(c: Coordinate): boolean {
    return Math.min(...c) >= 0 && Math.max(...c) < this.size;
  }

  addShip(ship: Ship, position: Coordinate): boolean {
    return guarded(() => {
      const cells = ship.getAbsolutePositions(position);
      for (const c of cells) demand(this.checkCoordinate(c), "Outside");
      for (const c of [...cells, ...this.halo(cells)]) demand(!this.getShip(c), "Too close");
      ship.setPosition(position);
      this.occupants.write(cells, ship);
      this.afloat.set(ship, true);
      return true;
    }, false);
  }

  getShip(c: Coordinate): Ship | null {
    return this.occupants.read(c) || null;
  }

  isSeen(c: Coordinate): boolean {
    return Boolean(this.sightings.read(c));
  }

  hit(c: Coordinate): CellStatus {
    return guarded(() => {
      demand(this.checkCoordinate(c), "Outside");
      this.sightings.write([c], true);
      const ship = this.getShip(c);
      if (!ship) return CellStatus.WATER;
      ship.hit(c);
      this.afloat.set(ship, !ship.isShotDown());
      if (this.afloat.get(ship)) return CellStatus.HIT;
      this.sightings.write(this.getNeighborhood(ship), true);
      return CellStatus.DESTROYED;
    }, CellStatus.WATER);
  }

  areAllCraftsDestroyed(): boolean {
    return ![...this.afloat.values()].includes(true);
  }

  private *halo(cells: Set<Coordinate>): Generator<Coordinate> {
    const done = new Chart<true>().write(cells, true);
    for (const cell of cells) {
      for (const near of cell.adjacentCoordinates()) {
        if (done.read(near) || !this.checkCoordinate(near)) continue;
        done.write([near], true);
        yield near;
      }
    }
  }

  getNeighborhood(ship: Ship, position?: Coordinate): Set<Coordinate> {
    const cells = position ? ship.getAbsolutePositions(position) : ship.getAbsolutePositions();
    return new Set(this.halo(cells));
  }

  private *marks(unveil: boolean): Generator<string> {
    for (const c of grid(this.size)) {
      const ship = this.getShip(c);
      if (c.get(0) === 0) yield "\n";
      if (!unveil && !this.isSeen(c)) yield NOTSEEN_SYMBOL;
      else if (!ship) yield WATER_SYMBOL;
      else if (ship.isShotDown()) yield unveil ? HIT_SYMBOL : ship.getSymbol();
      else yield ship.isHit(c) ? HIT_SYMBOL : ship.getSymbol();
    }
  }

  show(unveil: boolean): string {
    return [...this.marks(unveil)].slice(1).join("");
  }

  toString(): string {
    const states = [...this.afloat.values()];
    return `Board ${this.size}; crafts: ${states.length}; destroyed: ${states.filter((up) => !up).length}`;
  }
}
