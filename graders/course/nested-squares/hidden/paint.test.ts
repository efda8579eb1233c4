import { describe, it } from "vitest";
import { expectNoErrorFrom } from "./errors.js";
import {
  anyColourFault,
  blankFault,
  blueFault,
  extraLineFault,
  firstSquareFault,
  gapFault,
  innerSquaresFault,
  orangeFault,
  stoppingFault,
  widthFault,
} from "../pre/support/faults.js";
import {
  areasWithSide,
  EMPTY,
  examineDrawn,
  examineEach,
  LARGEST,
  ODD_AND_FRACTIONAL,
  RESIZING,
  ROOMY,
  SNUG,
  SQUARE,
  TOO_SMALL,
  WIDE_AND_TALL,
} from "./areas.js";

// Sides within 0.01 of the limit may go either way, so these keep clear of that.
const JUST_LONG_ENOUGH = areasWithSide(10.02);
const JUST_TOO_SHORT = areasWithSide(9.98);
const NEAR_THE_LIMIT = [...SNUG, ...JUST_LONG_ENOUGH, ...JUST_TOO_SHORT];

describe("paint", () => {
  describe("shape", () => {
    it("has the first square on the midpoints of the largest square that fits", async (test) => {
      await examineEach(test, SQUARE, firstSquareFault);
    });

    it("has each next square, whole, on the midpoints of the one before", async (test) => {
      await examineEach(test, [...SQUARE, ...LARGEST], innerSquaresFault);
    });

    it("is square and centred in an area that is wide or tall", async (test) => {
      await examineEach(test, WIDE_AND_TALL, innerSquaresFault);
    });

    it("is not rounded when the size is odd or fractional", async (test) => {
      await examineEach(test, ODD_AND_FRACTIONAL, innerSquaresFault);
    });

    it("holds nothing but the squares, and not the largest square that fits", async (test) => {
      await examineEach(test, ROOMY, blankFault, extraLineFault);
    });

    it("is the same however few squares there are", async (test) => {
      await examineDrawn(test, NEAR_THE_LIMIT, gapFault, extraLineFault);
      await examineEach(test, [...TOO_SMALL, ...EMPTY], extraLineFault);
    });

    it("is drawn afresh by each call", async (test) => {
      await examineEach(test, RESIZING, innerSquaresFault, extraLineFault);
    });

    it("is drawn without reporting an error", async (test) => {
      await expectNoErrorFrom(() =>
        examineDrawn(test, [...ODD_AND_FRACTIONAL, ...WIDE_AND_TALL, ...LARGEST]),
      );
    });
  });

  describe("stopping", () => {
    it("draws as many squares as the area has room for", async (test) => {
      await examineEach(test, [...ROOMY, ...SNUG], stoppingFault);
    });

    it("draws a square whose side is only just long enough", async (test) => {
      await examineEach(test, JUST_LONG_ENOUGH, stoppingFault);
    });

    it("leaves out a square whose side is only just too short", async (test) => {
      await examineEach(test, JUST_TOO_SHORT, stoppingFault);
    });

    it("draws nothing, and reports no error, in an area that is too small or empty", async (test) => {
      await expectNoErrorFrom(() => examineDrawn(test, [...TOO_SMALL, ...EMPTY], stoppingFault));
    });

    it("stops in the right place on every call", async (test) => {
      await examineEach(test, [...RESIZING, ...EMPTY, ...RESIZING], stoppingFault);
    });
  });

  describe("colours", () => {
    it("leaves every square on a corner orange in the finished picture", async (test) => {
      await examineEach(test, ROOMY, orangeFault);
    });

    it("leaves every upright square blue in the finished picture", async (test) => {
      await examineEach(test, ROOMY, blueFault);
    });

    it("gets them right on every call, however many squares there are", async (test) => {
      await examineDrawn(test, [...RESIZING, ...NEAR_THE_LIMIT], anyColourFault);
    });
  });

  describe("line width", () => {
    it("is right on every side of every square", async (test) => {
      await examineEach(test, ROOMY, blankFault, widthFault);
    });

    it("is right on every call, however many squares there are", async (test) => {
      await examineDrawn(test, [...RESIZING, ...NEAR_THE_LIMIT], widthFault);
    });
  });
});
