export type Spot = readonly [number, number];

export class Ship {
  constructor(
    readonly name: string,
    readonly spots: readonly Spot[],
    readonly heading: "horizontal" | "vertical",
  ) {}
}
