import { describe, expect, it } from "vitest";
import { toggled, withItem } from "./items";

const milk = { name: "milk", isBought: false };

describe("withItem", () => {
  it("adds an item at the end", () => {
    expect(withItem([milk], " eggs ")).toEqual([milk, { name: "eggs", isBought: false }]);
  });

  it("adds no name twice", () => {
    expect(withItem([milk], "milk")).toEqual([milk]);
  });
});

describe("toggled", () => {
  it("ticks an item off, and back on", () => {
    expect(toggled([milk], "milk")[0].isBought).toBe(true);
    expect(toggled(toggled([milk], "milk"), "milk")).toEqual([milk]);
  });
});
