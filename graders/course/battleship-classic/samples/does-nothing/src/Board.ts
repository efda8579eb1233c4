export class Board {
  testMode = true;

  addShip(): boolean {
    return false;
  }

  shot(): number {
    return 0;
  }

  printBoard(): void {}

  printShips(): void {}
}
