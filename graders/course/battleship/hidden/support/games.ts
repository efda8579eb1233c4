import { Board } from "../../../src/Board.js";
import type { Ship } from "../../../src/Ship.js";
import { shell } from "./boards.js";
import { at, type Cell } from "./cells.js";
import { Model } from "./model.js";
import { cellsAt, LOPSIDED, STANDARD, DOT, SCATTERED, type Plan } from "./plans.js";

// Small games on purpose: a correct but wasteful solution must stay far below the limit on steps.
const SIZES = [6, 9, 13];
const MOST_SHIPS = 5;
const PLANS = [...STANDARD, ...LOPSIDED, DOT, SCATTERED];

/** A seeded source of choices (Park and Miller's generator), which no call to Math.random can shift. */
export class Dice {
  constructor(private state: number) {}

  below(limit: number): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return this.state % limit;
  }

  /** A cell whose components are from `first` to `last`. */
  cell(first: number, last: number): Cell {
    return [first + this.below(last - first + 1), first + this.below(last - first + 1)];
  }

  /** A ship to try on a board of `size`. It may not fit. */
  offer(size: number): { plan: Plan; position: Cell; cells: Cell[] } {
    const plan = PLANS[this.below(PLANS.length)];
    const position = this.cell(-3, size - 2);
    return { plan, position, cells: cellsAt(plan, position) };
  }

  /** Mostly a cell of a ship, whether it was shot before or not; else any cell on or beside the board. */
  target({ ships, size }: Model): Cell {
    if (ships.length === 0 || this.below(4) === 0) return this.cell(-1, size);
    const { cells } = ships[this.below(ships.length)];
    return cells[this.below(cells.length)];
  }
}

export interface Game {
  board: Board;
  model: Model;
  /** The objects behind `model.ships`, in the same order. */
  ships: Ship[];
  /** Not fired yet. The last of them finish every ship off. */
  shots: Cell[];
}

/** Only legal ships are offered, and the model follows a wrong refusal: the tests of addShip charge for that. */
function newGame(size: number): Game {
  const dice = new Dice(size * 7919);
  const [board, model, ships] = [new Board(size), new Model(size), [] as Ship[]];
  for (let tries = 0; tries < 60 && ships.length < MOST_SHIPS; tries++) {
    const { plan, position, cells } = dice.offer(size);
    if (!model.allows(cells)) continue;
    const symbol = "ABCDE"[ships.length];
    const ship = plan.build(symbol, `Ship ${symbol}`);
    if (board.addShip(ship, at(position)) === false) continue;
    ships.push(ship);
    model.add(cells, symbol);
  }
  if (size === SIZES.at(-1) && ships.length === 0) throw new Error("addShip refused every ship that fits.");
  const fleet = model.ships.flatMap(({ cells }) => cells);
  const shots = Array.from({ length: fleet.length + 8 }, () => dice.target(model));
  return { board, model, ships, shots: [...shots, ...fleet] };
}

export function* randomGames(): Generator<Game> {
  for (const size of SIZES) yield newGame(size);
}

/** Each game twice: in the thick of it, and at its end. */
export function* randomMoments(): Generator<Game> {
  for (const game of randomGames()) {
    const half = Math.floor(game.shots.length / 2);
    for (const volley of [game.shots.slice(0, half), game.shots.slice(half)]) {
      for (const cell of volley) {
        shell(game.board, [cell]);
        game.model.fire(cell);
      }
      yield game;
    }
  }
}
