export class Ship {
  #intact: number;
  readonly describe: () => string;

  constructor(readonly name: string, length: number, at: string, horizontal: boolean) {
    this.#intact = length;
    this.describe = () => [name, length, at, horizontal ? "horizontal" : "vertical"].join("\t");
  }

  damage = () => void this.#intact--;

  get sunk() {
    return this.#intact <= 0;
  }
}
