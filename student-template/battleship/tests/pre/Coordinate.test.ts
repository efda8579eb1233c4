import { describe, expect, it } from "vitest";
import { reportsError } from "./errors.js";
import { textOf, textsOf } from "./helpers.js";
import { Coordinate } from "../../src/Coordinate.js";

describe("Coordinate", () => {
  describe("get and set", () => {
    it("component 0 is x and component 1 is y", () => {
      const c = new Coordinate(3, 8);
      expect(c.get(0)).toBe(3);
      expect(c.get(1)).toBe(8);
    });

    it("set changes one component", () => {
      const c = new Coordinate(3, 8);
      c.set(1, 4);
      expect(textOf(c)).toBe("(3, 4)");
    });
  });

  describe("copies", () => {
    it("a copy stays as it was when the original changes", () => {
      const original = new Coordinate(3, 8);
      const copy = original.copy();
      original.set(0, 9);
      expect(textOf(copy)).toBe("(3, 8)");
    });
  });

  describe("add and subtract", () => {
    it("(3, 8) plus (1, 2) is (4, 10)", () => {
      const sum = new Coordinate(3, 8).add(new Coordinate(1, 2));
      expect(textOf(sum)).toBe("(4, 10)");
    });

    it("(3, 8) minus (1, 2) is (2, 6)", () => {
      const difference = new Coordinate(3, 8).subtract(new Coordinate(1, 2));
      expect(textOf(difference)).toBe("(2, 6)");
    });
  });

  describe("equals", () => {
    it("compares the components, not the objects", () => {
      const c = new Coordinate(3, 8);
      expect(c.equals(new Coordinate(3, 8))).toBe(true);
      expect(c.equals(new Coordinate(3, 7))).toBe(false);
    });
  });

  describe("toString", () => {
    it("has brackets, a comma and one space", () => {
      expect(new Coordinate(-3, 5).toString()).toBe("(-3, 5)");
    });
  });

  describe("adjacentCoordinates", () => {
    it("(2, 5) has eight neighbours", () => {
      const cells = textsOf(new Coordinate(2, 5).adjacentCoordinates());
      expect(cells).toEqual(["(1, 4)", "(1, 5)", "(1, 6)", "(2, 4)", "(2, 6)", "(3, 4)", "(3, 5)", "(3, 6)"]);
    });
  });

  describe("errors", () => {
    it("get(2) reports an error", () => {
      const c = new Coordinate(3, 8);
      const reported = reportsError(() => c.get(2));
      expect(reported, "console.error should be called with a message").toBe(true);
    });
  });
});
