import { afterEach, expect, it, vi } from "vitest";
import { Deadline, RunawayBudget } from "./runaway-budget.js";

const limits = { steps: 1000, testSeconds: 5, runawaySeconds: 40 };
afterEach(() => vi.useRealTimers());

it("gives a test that is heavy on the reference more than the rubric's limits", () => {
  const budget = new RunawayBudget(limits, []);
  expect(budget.allowanceFor()).toMatchObject({ steps: 1000, seconds: 5 });
  expect(budget.allowanceFor({ steps: 50, milliseconds: 100 })).toMatchObject({ steps: 50_000, seconds: 20 });
});

it("gives a test the time to take its steps, within a third of the submission's", () => {
  const budget = new RunawayBudget({ ...limits, runawaySeconds: 180 }, []);
  expect(budget.allowanceFor({ steps: 2e6, milliseconds: 4 })).toMatchObject({ steps: 2e9, seconds: 20 });
  expect(budget.allowanceFor({ steps: 2e8, milliseconds: 4 }).seconds).toBe(60);
});

it("takes no shortcut while there is time to spare", () => {
  const budget = new RunawayBudget({ ...limits, runawaySeconds: 180 }, []);
  budget.charge("cpu", 5, true);
  budget.charge("memory", 5, true);
  budget.chargeStop(5);
  expect([budget.allowanceFor().seconds, budget.mayRetry("memory")]).toEqual([5, true]);
  budget.chargeStop(1);
  expect([budget.allowanceFor().seconds, budget.mayRetry("memory")]).toEqual([0.5, false]);
});

it("is spent by the kills alone, however long they took by the clock", () => {
  const budget = new RunawayBudget(limits, [{ seconds: 30, blamed: "time" }]);
  budget.charge("cpu", 5, true);
  expect([budget.isSpent, budget.allowanceFor().seconds]).toEqual([false, 0.5]);
  budget.charge("cpu", 5, true);
  expect(budget.isSpent).toBe(true);
});

it("has one deadline for a submission, which slow tests put off", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const deadline = new Deadline(limits);
  vi.advanceTimersByTime(30_000);
  expect(deadline.secondsLeft).toBe(50);
  deadline.extendFor([{ tests: { slow: { milliseconds: 100 } } }]);
  expect(deadline.secondsLeft).toBe(70);
});
