import { Reporter } from "./Reporter.js";
import { Ship } from "./Ship.js";

class OffBoard extends Error {
  constructor(what: unknown) {
    super(`${what} is off the board`);
    this.name = "OffBoard";
  }
}

const ROWS = new Map("abcdefghij".split("").map((letter, index) => [letter, index]));
const NO_SHOTS: boolean[][] = Array.from(ROWS, () => Array.from(ROWS, () => false));

function checked(index: number | undefined): number {
  if (index === undefined || ![...ROWS.values()].includes(index)) throw new OffBoard(index);
  return index;
}

export class Board {
  public testMode: boolean;
  private report: Reporter = new Reporter(this);
  private tried = structuredClone(NO_SHOTS);
  private layout: (Ship | null)[][] = NO_SHOTS.map((row) => row.map(() => null));
  private order: Ship[] = [];

  public constructor() {
    this.testMode = true;
  }

  public addShip(name: string, length: number, row: string, column: number, horizontal: boolean): boolean {
    try {
      const ship = new Ship(name, length, row + column + (horizontal ? " horizontal" : " vertical"));
      const next = this.layout.map((line) => [...line]);
      let [y, x] = [checked(ROWS.get(row)), column - 1];
      for (let left = length; left > 0; left--) {
        if (next[checked(y)][checked(x)]) throw new Error("that square is taken");
        next[y][x] = ship;
        if (horizontal) x++;
        else y++;
      }
      this.layout = next;
      this.order = [...this.order, ship];
      return true;
    } catch (problem) {
      this.report.fail(problem);
      return false;
    }
  }

  public shot(row: string, column: number): number {
    try {
      return this.fireAt(checked(ROWS.get(row)), checked(column - 1));
    } catch (problem) {
      this.report.fail(problem);
      return -1;
    }
  }

  private fireAt(y: number, x: number): number {
    const target = this.layout[y][x];
    if (this.tried[y][x] === false) {
      this.tried[y][x] = true;
      target?.strike();
      if (target && !target.afloat()) this.report.add("You have sunk my " + target.name).flush();
    }
    if (target === null) return 0;
    return target.afloat() ? 1 : 2;
  }

  public printBoard(): void {
    for (const y of ROWS.values()) {
      this.report.add(this.tried[y].map((tried, x) => (!tried ? "0" : this.layout[y][x] ? "2" : "1")).join(""));
    }
    this.report.flush();
  }

  public printShips(): void {
    this.order.forEach((ship) => this.report.add(ship.line()));
    this.report.flush();
  }
}
