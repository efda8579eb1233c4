import { expect, it } from "vitest";
import { withCosts } from "./manifest.js";

function stepsOf(...tests: [file: string, cost: object][]) {
  const outcomes = tests.map(([, cost]) => ({ status: "passed", ...cost }));
  return withCosts(
    tests.map(([file]) => ({ file, path: ["a"] })),
    outcomes,
  ).tests.map(({ steps }) => steps);
}

it("counts steps for work that the reference leaves to built-ins, but not for a busy machine", () => {
  const sorting = { steps: 1, processorMilliseconds: 150 };
  const starved = { steps: 1, processorMilliseconds: 10, milliseconds: 900 };
  expect(stepsOf(["a", sorting], ["a", starved])).toEqual([512_000, 1]);
});

it("lets a test redo the work that the reference remembers from another in its file", () => {
  expect(stepsOf(["a", { steps: 7e6 }], ["a", { steps: 1 }], ["b", { steps: 1 }])).toEqual([7e6, 70_000, 1]);
});
