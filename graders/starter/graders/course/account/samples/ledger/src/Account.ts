export class Account {
  readonly #entries: number[] = [];

  getBalance = (): number => this.#entries.reduce((sum, entry) => sum + entry, 0);

  deposit(cents: number): boolean {
    if (cents > 0) this.#entries.push(cents);
    return cents > 0;
  }

  withdraw(cents: number): boolean {
    const isCovered = cents > 0 && cents <= this.getBalance();
    if (isCovered) this.#entries.push(-cents);
    return isCovered;
  }

  transferTo(payee: Account, cents: number): boolean {
    if (!this.withdraw(cents)) return false;
    payee.deposit(cents);
    return true;
  }
}
