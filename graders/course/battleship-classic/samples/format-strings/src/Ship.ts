export enum Direction { Across = "horizontal", Down = "vertical" }

export class Ship {
  private readonly wounds = new Set<string>();

  constructor(
    public readonly name: string,
    public readonly length: number,
    public readonly row: string,
    public readonly column: number,
    public readonly direction: Direction,
  ) {}

  wound(at: string): boolean {
    return this.wounds.add(at).size === this.length;
  }

  toString(): string {
    return this.name;
  }
}
