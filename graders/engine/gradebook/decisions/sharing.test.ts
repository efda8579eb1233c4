import fc from "fast-check";
import { expect, it } from "vitest";
import { scrambled, sharesOf } from "./sharing.js";

it("shares hand-ins evenly, whatever their order, and late ones move nobody", () => {
  const ids = fc.uniqueArray(fc.nat(200).map(String), { maxLength: 40 });
  const property = fc.property(ids, fc.nat(40), fc.integer({ min: 1, max: 5 }), (all, early, size) => {
    const markers = Array.from({ length: size }, (_, index) => `marker${index}`);
    const first = all.slice(0, early);
    const order = scrambled(first, "queue");
    expect(scrambled(first.toReversed(), "queue")).toEqual(order);
    const [before, after] = [first, all].map((some) =>
      sharesOf(scrambled(some, "queue"), { markers, order }),
    );
    for (const id of first) expect(after.get(id)).toBe(before.get(id));
    const sizes = markers.map((marker) => all.filter((id) => after.get(id) === marker).length);
    expect(sizes.reduce((sum, each) => sum + each)).toBe(all.length);
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
