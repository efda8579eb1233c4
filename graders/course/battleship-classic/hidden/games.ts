import { COLUMNS, includes, ROWS, SQUARES, squaresOf, type Placing, type Square } from "./support.js";

export interface Game {
  /** Every add that is tried, with whether it succeeds. */
  adds: { ship: Placing; fits: boolean }[];
  ships: Placing[];
  shots: { square: Square; result: number }[];
}

const NAMES = ["Ketch", "Junk", "Sloop", "Yawl"];

function play(seed: number): Game {
  let state = seed;
  const pick = <Item>(items: Item[]): Item => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
  const game: Game = { adds: [], ships: [], shots: [] };

  const taken: Square[] = [];
  while (game.adds.length < 30) {
    const ship: Placing = [
      pick(NAMES),
      pick([1, 2, 3, 4, 6]),
      pick(ROWS),
      pick(COLUMNS),
      pick([true, false]),
    ];
    const fits = squaresOf(ship).every((square) => includes(SQUARES, square) && !includes(taken, square));
    game.adds.push({ ship, fits });
    if (!fits) continue;
    game.ships.push(ship);
    taken.push(...squaresOf(ship));
  }

  const fleet = game.ships.map(squaresOf);
  const fired: Square[] = [];
  while (game.shots.length < 120) {
    const square = pick(pick([SQUARES, taken]));
    fired.push(square);
    const target = fleet.find((squares) => includes(squares, square));
    const result = !target ? 0 : target.every((part) => includes(fired, part)) ? 2 : 1;
    game.shots.push({ square, result });
  }
  return game;
}

export const GAMES = [1211, 90_210, 31_337, 8_675_309].map(play);
