import { describe, expect, it } from "vitest";
import { Account } from "../../src/Account.js";

describe("My account tests", () => {
  // Deposit twice, and check that the balance is the sum.
  it("deposits add up", () => {
    const savings = new Account();
    savings.deposit(20);
    savings.deposit(22);
    expect(savings.getBalance()).toBe(42);
  });

  // Withdraw one cent more than the balance, and then the whole balance. Check both answers.
  it("the balance is the most that can be withdrawn", () => {
    const savings = new Account();
    savings.deposit(80);
    expect(savings.withdraw(81)).toBe(false);
    expect(savings.withdraw(80)).toBe(true);
  });

  // Transfer part of a balance, and check the balances of both accounts.
  it("a transfer changes both accounts", () => {
    const [savings, current] = [new Account(), new Account()];
    savings.deposit(90);
    savings.transferTo(current, 15);
    expect([savings.getBalance(), current.getBalance()]).toEqual([75, 15]);
  });
});
