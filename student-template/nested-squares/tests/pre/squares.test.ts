import { describe, expect, it } from "vitest";
import { distance } from "../../src/squares.js";
import { examine } from "./support/examine.js";
import { AREA_12_BY_12, AREA_320_BY_256 } from "./support/examples.js";
import * as faults from "./support/faults.js";

describe("distance", () => {
  it("is 5 for points that are 3 across and 4 down from each other", () => {
    expect(distance({ x: 1, y: 2 }, { x: 4, y: 6 })).toBeCloseTo(5, 5);
  });
});

describe("paint", () => {
  describe("shape", () => {
    it("starts with a square on its corner, in the middle of the area", async (test) => {
      await examine(test, AREA_320_BY_256, faults.firstSquareFault);
    });

    it("goes on from midpoint to midpoint", async (test) => {
      await examine(test, AREA_320_BY_256, faults.innerSquaresFault);
    });

    it("has no other lines", async (test) => {
      await examine(test, AREA_320_BY_256, faults.blankFault, faults.extraLineFault);
    });
  });

  describe("stopping", () => {
    it("draws 9 squares in an area of 320 by 256, and none in 12 by 12", async (test) => {
      await examine(test, AREA_320_BY_256, faults.stoppingFault);
      await examine(test, AREA_12_BY_12, faults.stoppingFault);
    });
  });

  describe("colours", () => {
    it("makes the squares on a corner orange", async (test) => {
      await examine(test, AREA_320_BY_256, faults.orangeFault);
    });

    it("makes the upright squares blue", async (test) => {
      await examine(test, AREA_320_BY_256, faults.blueFault);
    });
  });

  describe("line width", () => {
    it("is 2", async (test) => {
      await examine(test, AREA_320_BY_256, faults.blankFault, faults.widthFault);
    });
  });
});
