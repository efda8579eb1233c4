import { describe, expect, it } from "vitest";
import { Account } from "../../src/Account.js";

describe("My account tests", () => {
  // TODO: Deposit twice, and check that the balance is the sum.
  it.todo("deposits add up");

  // TODO: Withdraw one cent more than the balance, and then the whole balance. Check both answers.
  it.todo("the balance is the most that can be withdrawn");

  // TODO: Transfer part of a balance, and check the balances of both accounts.
  it.todo("a transfer changes both accounts");
});
