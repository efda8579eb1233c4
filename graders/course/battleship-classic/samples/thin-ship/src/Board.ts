import { Ship, type Spot } from "./Ship.js";

// Columns come first in both arrays.
const TEN = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const COLOURED = ["0", "\u001b[34m1\u001b[0m", "\u001b[1;31m2\u001b[0m"];

function parse(row: string, column: number): Spot | null {
  return /^[a-j]$/.test(row) && TEN.includes(column - 1) ? [column - 1, parseInt(row, 36) - 10] : null;
}

function markShot(shots: boolean[][], [x, y]: Spot): void {
  shots[x][y] = true;
}

export class Board {
  #verbose = true;
  protected shots: boolean[][] = TEN.map(() => TEN.map(() => false));
  protected owners: Array<Array<Ship | null>> = TEN.map(() => TEN.map(() => null));
  protected ships = new Set<Ship>();

  get testMode(): boolean {
    return this.#verbose;
  }

  set testMode(value: boolean) {
    this.#verbose = value;
  }

  addShip(name: string, length: number, row: string, column: number, horizontal: boolean): boolean {
    const origin = parse(row, column);
    if (origin === null || !TEN.includes(length - 1)) return false;
    const spots = TEN.slice(0, length).map((i): Spot => [origin[0] + (horizontal ? i : 0), origin[1] + (horizontal ? 0 : i)]);
    if (spots.some(([x, y]) => this.owners[x]?.[y] !== null)) return false;
    const ship = new Ship(name, spots, horizontal ? "horizontal" : "vertical");
    for (const [x, y] of spots) this.owners[x][y] = ship;
    this.ships.add(ship);
    return true;
  }

  shot(row: string, column: number): number {
    const spot = parse(row, column);
    if (spot === null) {
      if (this.testMode) console.error({ row, column });
      return -1;
    }
    markShot(this.shots, spot);
    const ship = this.owners[spot[0]][spot[1]];
    const result = ship === null ? 0 : ship.spots.every(([x, y]) => this.shots[x][y]) ? 2 : 1;
    if (this.testMode) console.info(new Date(), Math.random(), ["miss", "hit", "sunk"][result]);
    if (this.testMode && result === 2) console.log(`  You have sunk my ${ship?.name}  `);
    return result;
  }

  printBoard(): void {
    if (!this.testMode) return;
    console.group();
    for (const y of TEN) {
      console.log(TEN.reduce((line, x) => `${line}  ${COLOURED[!this.shots[x][y] ? 0 : this.owners[x][y] ? 2 : 1]}`, ""));
    }
    console.groupEnd();
  }

  printShips(): void {
    if (!this.testMode) return;
    for (const { name, spots, heading } of this.ships) {
      const [[x, y]] = spots;
      console.log(`${name.padEnd(20)} ${String(spots.length).padStart(2)} ${(y + 10).toString(36)}${String(x + 1).padStart(2)} ${heading}`);
    }
  }
}
