// Students see each test's name and hint, and nothing else of it. So a name states a requirement, not a value.
import { describe, expect, it } from "vitest";
import { Account } from "../../src/Account.js";

function accountWith(cents: number): Account {
  const account = new Account();
  account.deposit(cents);
  return account;
}

describe("Account", () => {
  describe("deposit", () => {
    it("keeps the money that was already there", () => {
      const account = accountWith(70);
      expect(account.deposit(1)).toBe(true);
      expect(account.getBalance()).toBe(71);
    });

    it("refuses too small an amount", { meta: { hint: "Think of zero, and of negative amounts." } }, () => {
      const account = accountWith(70);
      expect([account.deposit(0), account.deposit(-5)]).toEqual([false, false]);
      expect(account.getBalance()).toBe(70);
    });
  });

  describe("withdraw", () => {
    it("allows the smallest amount, and all that is left", () => {
      const account = accountWith(70);
      expect([account.withdraw(1), account.withdraw(69)]).toEqual([true, true]);
      expect(account.getBalance()).toBe(0);
    });

    it("refuses too small or too large an amount", () => {
      const account = accountWith(70);
      expect([0, -5, 71].map((cents) => account.withdraw(cents))).toEqual([false, false, false]);
      expect(account.getBalance()).toBe(70);
    });
  });

  describe("transferTo", () => {
    it("takes the money from the payer", () => {
      const payer = accountWith(70);
      payer.transferTo(new Account(), 30);
      expect(payer.getBalance()).toBe(40);
    });

    it(
      "changes neither account when it is refused",
      { meta: { hint: "Which of the two steps can fail?" } },
      () => {
        const [payer, payee] = [accountWith(70), accountWith(10)];
        expect([100, -5].map((cents) => payer.transferTo(payee, cents))).toEqual([false, false]);
        expect([payer.getBalance(), payee.getBalance()]).toEqual([70, 10]);
      },
    );
  });
});
