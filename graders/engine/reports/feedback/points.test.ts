import { expect, it } from "vitest";
import { formatPoints, formatShare } from "./points.js";

it.each([
  [29.999, 30, "29.99 / 30"],
  [(30 / 7) * 7, 30, "30 / 30"],
  [0.1 + 0.2, 1, "0.3 / 1"],
  [0, 0, "0 / 0"],
  [102, 100, "102 / 100"],
])("shows %d of %d as %s", (points, maximum, text) => {
  expect(formatPoints(points, maximum)).toBe(text);
});

it("shows 100% only for all and 0% only for none", () => {
  expect([0, 1, 1500, 2999, 3000].map((part) => formatShare(part, 3000))).toEqual([
    "0%",
    "1%",
    "50%",
    "99%",
    "100%",
  ]);
});
