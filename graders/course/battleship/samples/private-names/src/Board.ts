import { CellStatus } from './CellStatus';
import { Coordinate } from './Coordinate';
import { Ship } from './Ship';
import { HIT_SYMBOL, NOTSEEN_SYMBOL, WATER_SYMBOL } from './symbols';

const complain = console.error.bind(console);

interface Square {
  ship: Ship | null;
  seen: boolean;
}

export class Board {
  static readonly MIN_BOARD_SIZE = 5;
  static readonly MAX_BOARD_SIZE = 20;
  static readonly HIT_SYMBOL = HIT_SYMBOL;
  static readonly WATER_SYMBOL = WATER_SYMBOL;
  static readonly NOTSEEN_SYMBOL = NOTSEEN_SYMBOL;

  #grid: Square[][];
  #fleet = new Set<Ship>();
  #wrecks = new Set<Ship>();

  constructor(size: number) {
    if (size < Board.MIN_BOARD_SIZE || size > Board.MAX_BOARD_SIZE) {
      complain(new Error('bad size'));
      size = Board.MIN_BOARD_SIZE;
    }
    this.#grid = Array.from({ length: size }, () =>
      Array.from({ length: size }, () => ({ ship: null, seen: false })),
    );
  }

  #square(c: Coordinate): Square | undefined {
    return this.#grid[c.get(1)]?.[c.get(0)];
  }

  getSize = (): number => this.#grid.length;
  checkCoordinate = (c: Coordinate): boolean => this.#square(c) !== undefined;
  getShip = (c: Coordinate): Ship | null => this.#square(c)?.ship ?? null;
  isSeen = (c: Coordinate): boolean => this.#square(c)?.seen ?? false;
  areAllCraftsDestroyed = (): boolean => this.#wrecks.size === this.#fleet.size;

  addShip = (ship: Ship, position: Coordinate): boolean => {
    const cells = [...ship.getAbsolutePositions(position)];
    const crowded = [...cells, ...this.getNeighborhood(ship, position)].some(this.getShip);
    if (crowded || !cells.every(this.checkCoordinate)) {
      complain(new Error('no room'));
      return false;
    }
    for (const cell of cells) this.#square(cell)!.ship = ship;
    ship.setPosition(position);
    this.#fleet.add(ship);
    return true;
  };

  hit = (c: Coordinate): CellStatus => {
    const square = this.#square(c);
    if (!square) {
      complain(new Error('off the board'));
      return CellStatus.WATER;
    }
    square.seen = true;
    square.ship?.hit(c);
    if (!square.ship?.isShotDown()) return square.ship ? CellStatus.HIT : CellStatus.WATER;
    this.#wrecks.add(square.ship);
    this.getNeighborhood(square.ship).forEach((near) => (this.#square(near)!.seen = true));
    return CellStatus.DESTROYED;
  };

  getNeighborhood = (ship: Ship, position?: Coordinate): Set<Coordinate> => {
    if (position === undefined) {
      const own = ship.getPosition();
      return own === null ? new Set() : this.getNeighborhood(ship, own);
    }
    const cells = [...ship.getAbsolutePositions(position)];
    const visited = new Set(cells.map((cell) => this.#square(cell)));
    const result = new Set<Coordinate>();
    for (const near of cells.flatMap((cell) => [...cell.adjacentCoordinates()])) {
      const square = this.#square(near);
      if (square && !visited.has(square)) result.add(near);
      visited.add(square);
    }
    return result;
  };

  show = (unveil: boolean): string => {
    const draw = ({ ship, seen }: Square): string => {
      if (!unveil && !seen) return NOTSEEN_SYMBOL;
      if (!ship) return WATER_SYMBOL;
      return (unveil ? !seen : this.#wrecks.has(ship)) ? ship.getSymbol() : HIT_SYMBOL;
    };
    return this.#grid.map((row) => row.map(draw).join('')).join('\n');
  };

  toString = (): string =>
    [`Board ${this.getSize()}`, `crafts: ${this.#fleet.size}`, `destroyed: ${this.#wrecks.size}`].join('; ');
}
