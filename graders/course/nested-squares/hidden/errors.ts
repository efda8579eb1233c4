import { expect, vi } from "vitest";

// Set up before the student's files load, in case they keep console.error in a variable.
const errors = vi.fn(console.error);
console.error = errors;

export async function expectNoErrorFrom(action: () => unknown): Promise<void> {
  errors.mockClear();
  await action();
  expect(errors.mock.calls, "the calls of console.error").toEqual([]);
}
