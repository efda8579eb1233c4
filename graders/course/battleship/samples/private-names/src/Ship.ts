import { Coordinate } from './Coordinate';
import { Orientation } from './Orientation';
import { HIT_SYMBOL, WATER_SYMBOL } from './symbols';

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

  #facing: Orientation;
  #mark: string;
  #title: string;
  #at?: Coordinate;

  constructor(orientation: Orientation, symbol: string, name: string) {
    this.#facing = orientation;
    this.#mark = symbol;
    this.#title = name;
  }

  get #row(): number[] {
    return this.shape[this.#facing];
  }

  getName = () => this.#title;
  getSymbol = () => this.#mark;
  getOrientation = () => this.#facing;
  getShape = () => this.shape.map((row) => row.slice());
  getPosition = (): Coordinate | null => (this.#at ? new Coordinate(this.#at) : null);
  setPosition = (position: Coordinate): void => {
    this.#at = new Coordinate(position);
  };
  getShapeIndex = (c: Coordinate): number => c.get(0) + Ship.BOUNDING_SQUARE_SIZE * c.get(1);

  getAbsolutePositions = (position?: Coordinate): Set<Coordinate> => {
    if (!position) return this.#at ? this.getAbsolutePositions(this.#at) : new Set();
    const found = new Set<Coordinate>();
    this.#row.forEach((cell, i) => {
      if (cell === Ship.CRAFT_VALUE || cell === Ship.HIT_VALUE) {
        const side = Ship.BOUNDING_SQUARE_SIZE;
        found.add(new Coordinate(position.get(0) + (i % side), position.get(1) + Math.floor(i / side)));
      }
    });
    return found;
  };

  #indexOf(c: Coordinate): number | undefined {
    const mine = [...this.getAbsolutePositions()].some((cell) => cell.equals(c));
    return mine ? this.getShapeIndex(c.subtract(this.#at!)) : undefined;
  }

  hit = (c: Coordinate): boolean => {
    const i = this.#indexOf(c);
    if (i === undefined || this.#row[i] === Ship.HIT_VALUE) return false;
    this.#row[i] = Ship.HIT_VALUE;
    return true;
  };

  isShotDown = (): boolean => this.#row.every((cell) => cell !== Ship.CRAFT_VALUE);

  isHit = (c: Coordinate): boolean => {
    const i = this.#indexOf(c);
    return i !== undefined && this.#row[i] === Ship.HIT_VALUE;
  };

  toString = (): string => {
    const side = Ship.BOUNDING_SQUARE_SIZE;
    const edge = ' '.padEnd(side + 1, '-');
    let body = '';
    this.#row.forEach((cell, i) => {
      if (i % side === 0) body += '|';
      body += cell === 0 ? WATER_SYMBOL : cell === Ship.HIT_VALUE ? HIT_SYMBOL : this.#mark;
      if (i % side === side - 1) body += '|\n';
    });
    return `${this.#title} (${Orientation[this.#facing]})\n${edge}\n${body}${edge}`;
  };
}
