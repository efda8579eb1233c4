import { chai, expect } from "vitest";
import { member, runtime } from "./runtime.js";

let chaiChecks = 0;

// Vitest counts only calls of its global `expect`. Those of `assert` and of a context's `expect` end up here.
const { prototype } = chai.Assertion;
const check = member(prototype, "assert");
prototype.assert = function (this: unknown, ...values: unknown[]): void {
  chaiChecks++;
  check.apply(this, values);
};

export function resetAssertionCount(): void {
  runtime.assertions = chaiChecks = 0;
  expect.getState().assertionCalls = 0;
}

/** Staff tests use Vitest as it is, so their figure shows only whether they have asserted more since it was last read. */
export function assertionCount(byStudent: boolean): number {
  return byStudent ? runtime.assertions : chaiChecks + expect.getState().assertionCalls;
}
