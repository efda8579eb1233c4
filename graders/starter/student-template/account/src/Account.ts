/** A bank account. All amounts are whole numbers of cents. */
export class Account {
  /** The money in the account. A new account has none. */
  getBalance(): number {
    // TODO: write getBalance, as described above.
    throw new Error("Account.getBalance is not implemented");
  }

  /** Adds the amount and returns true. An amount below 1 changes nothing and gives false. */
  deposit(amount: number): boolean {
    // TODO: write deposit, as described above.
    throw new Error("Account.deposit is not implemented");
  }

  /**
   * Takes the amount out and returns true.
   * An amount below 1 or above the balance changes nothing and gives false.
   */
  withdraw(amount: number): boolean {
    // TODO: write withdraw, as described above.
    throw new Error("Account.withdraw is not implemented");
  }

  /**
   * Moves the amount to the other account and returns true.
   * If it cannot be withdrawn, nothing changes and it gives false.
   */
  transferTo(other: Account, amount: number): boolean {
    // TODO: write transferTo, as described above.
    throw new Error("Account.transferTo is not implemented");
  }
}
