import { describe, expect, it } from "vitest";
import { Account } from "../../src/Account.js";

describe("Account", () => {
  describe("deposit", () => {
    it("adds to the balance", () => {
      const account = new Account();
      expect(account.deposit(500)).toBe(true);
      expect(account.getBalance()).toBe(500);
    });
  });

  describe("withdraw", () => {
    it("takes from the balance", () => {
      const account = new Account();
      account.deposit(500);
      expect(account.withdraw(200)).toBe(true);
      expect(account.getBalance()).toBe(300);
    });
  });

  describe("transferTo", () => {
    it("pays the other account", () => {
      const payer = new Account();
      const payee = new Account();
      payer.deposit(500);
      expect(payer.transferTo(payee, 200)).toBe(true);
      expect(payee.getBalance()).toBe(200);
    });
  });
});
