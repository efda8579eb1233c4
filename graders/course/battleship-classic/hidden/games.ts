import { COLUMNS, includes, ROWS, SQUARES, squaresOf, type Placing, type Square } from "./support.js";

export interface Game {
  /** Every add that is tried, with whether it succeeds. */
  adds: { ship: Placing; fits: boolean }[];
  ships: Placing[];
  shots: Square[];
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

  while (game.shots.length < 120) game.shots.push(pick(pick([SQUARES, taken])));
  return game;
}

export const GAMES = [1211, 90_210, 31_337, 8_675_309].map(play);
