import fc from "fast-check";
import { expect, it } from "vitest";
import { usedBy, type Step } from "../../../model/trace.js";
import { shrink } from "./shrink.js";

const make = (id: number): Step => ({ id, action: "new", on: { export: "Queue" }, args: [], mark: 0 });
const call = (id: number, ref: number, key: string): Step => ({
  id,
  action: "call",
  on: { ref },
  key,
  args: [],
  mark: 0,
});

it("keeps exactly the calls that are needed, and never a call without its object", async () => {
  const calls = fc.array(fc.tuple(fc.nat(2), fc.nat(9)), { maxLength: 30 });
  const property = fc.asyncProperty(calls, async (drawn) => {
    const middle = drawn.map(([object, chance], index) =>
      call(index + 3, object, chance === 0 ? "needed" : "idle"),
    );
    const steps = [make(0), make(1), make(2), ...middle, call(99, 0, "last")];
    const needed = steps.filter(({ key }) => key === "needed" || key === "last");
    const shrunk = await shrink(steps, [], async (some) => {
      expect(some.flatMap(usedBy).every((id) => some.some((step) => step.id === id))).toBe(true);
      return needed.every((step) => some.includes(step)) ? some : undefined;
    });
    expect(shrunk.filter(({ action }) => action === "call")).toEqual(needed);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
