import { CellSet } from "./CellSet.js";
import { CellStatus } from "./CellStatus.js";
import { Coordinate } from "./Coordinate.js";
import { Ship } from "./Ship.js";
import { HIT_SYMBOL, NOTSEEN_SYMBOL, WATER_SYMBOL } from "./symbols.js";

export class Board {
  static readonly MIN_BOARD_SIZE = 5;
  static readonly MAX_BOARD_SIZE = 20;
  static readonly HIT_SYMBOL = HIT_SYMBOL;
  static readonly WATER_SYMBOL = WATER_SYMBOL;
  static readonly NOTSEEN_SYMBOL = NOTSEEN_SYMBOL;

  private readonly n: number;
  private readonly owners: (Ship | null)[];
  private readonly seen: Uint8Array;
  private readonly tally = { added: 0, sunk: 0 };

  constructor(size: number) {
    const clamped = Math.min(Math.max(size, Board.MIN_BOARD_SIZE), Board.MAX_BOARD_SIZE);
    if (clamped !== size) globalThis.console.error(`size ${size}`);
    this.n = clamped === size ? size : Board.MIN_BOARD_SIZE;
    this.owners = new Array(this.n ** 2).fill(null);
    this.seen = new Uint8Array(this.n ** 2);
  }

  private slot({ x, y }: Coordinate): number { return y * this.n + x; }

  getSize(): number { return this.n; }
  checkCoordinate({ x, y }: Coordinate): boolean { return !(x < 0 || y < 0 || x >= this.n || y >= this.n); }
  getShip(c: Coordinate): Ship | null { return this.checkCoordinate(c) ? this.owners[this.slot(c)] : null; }
  isSeen(c: Coordinate): boolean { return this.checkCoordinate(c) && this.seen[this.slot(c)] === 1; }
  areAllCraftsDestroyed(): boolean { return this.tally.added - this.tally.sunk === 0; }
  toString(): string { return `Board ${this.n}; crafts: ${this.tally.added}; destroyed: ${this.tally.sunk}`; }

  addShip(ship: Ship, position: Coordinate): boolean {
    const cells = ship.getAbsolutePositions(position);
    let problems = 0;
    for (const c of cells) {
      // Refusing a cell that was seen is a choice that the handout leaves open.
      if (!this.checkCoordinate(c) || this.isSeen(c) || [c, ...c.adjacentCoordinates()].some((d) => this.getShip(d))) {
        console.error("cannot use", c.toString());
        problems++;
      }
    }
    if (problems) return false;
    cells.forEach((c) => (this.owners[this.slot(c)] = ship));
    ship.setPosition(position);
    this.tally.added += 1;
    return true;
  }

  hit(c: Coordinate): CellStatus {
    if (!this.checkCoordinate(c)) {
      console.error();
      console.error("outside");
      return CellStatus.WATER;
    }
    console.log("Firing at", c.toString());
    this.seen[this.slot(c)] = 1;
    const target = this.owners[this.slot(c)];
    return target === null ? CellStatus.WATER : this.resolve(target, c);
  }

  private resolve(target: Ship, c: Coordinate): CellStatus {
    if (target.hit(c) && target.isShotDown()) {
      this.tally.sunk += 1;
      for (const d of this.getNeighborhood(target)) this.seen[this.slot(d)] = 1;
    }
    return CellStatus[target.isShotDown() ? "DESTROYED" : "HIT"];
  }

  getNeighborhood(ship: Ship, position?: Coordinate): Set<Coordinate> {
    const cells = Array.from(ship.getAbsolutePositions(position));
    const halo = new CellSet();
    for (let i = 0; i < this.n ** 2; i++) {
      const c = new Coordinate(i % this.n, Math.floor(i / this.n));
      const gaps = cells.map((d) => Math.max(Math.abs(d.x - c.x), Math.abs(d.y - c.y)));
      if (Math.min(...gaps) === 1) halo.add(c);
    }
    return halo;
  }

  show(unveil: boolean): string {
    let out = "";
    this.owners.forEach((ship, i) => {
      if (i > 0 && i % this.n === 0) out += "\n";
      if (!(unveil || this.seen[i])) out += Board.NOTSEEN_SYMBOL;
      else if (!ship) out += Board.WATER_SYMBOL;
      else out += this.seen[i] && (unveil || !ship.isShotDown()) ? Board.HIT_SYMBOL : ship.getSymbol();
    });
    return out;
  }
}
