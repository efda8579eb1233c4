/** A bank account. All amounts are whole numbers of cents. */
export class Account {
  private balance: number = 0;

  /** The money in the account. A new account has none. */
  getBalance(): number {
    return this.balance;
  }

  /** Adds the amount and returns true. An amount below 1 changes nothing and gives false. */
  deposit(amount: number): boolean {
    if (amount < 1) {
      return false;
    }
    this.balance += amount;
    return true;
  }

  /**
   * Takes the amount out and returns true.
   * An amount below 1 or above the balance changes nothing and gives false.
   */
  withdraw(amount: number): boolean {
    if (amount < 1 || amount > this.balance) {
      return false;
    }
    this.balance -= amount;
    return true;
  }

  /**
   * Moves the amount to the other account and returns true.
   * If it cannot be withdrawn, nothing changes and it gives false.
   */
  transferTo(other: Account, amount: number): boolean {
    return this.withdraw(amount) && other.deposit(amount);
  }
}
