import { describe, expect, it } from "vitest";
import { errorCalls, reportsError } from "../pre/errors.js";
import { textOf } from "../pre/helpers.js";
import { Coordinate } from "../../src/Coordinate.js";
import { attempt } from "./support/attempt.js";
import {
  at,
  cellList,
  contentsOf,
  disturb,
  listed,
  lookalikes,
  plus,
  spoil,
  square,
  text,
  where,
  without,
} from "./support/cells.js";
import type { Cell } from "./support/cells.js";
import { FRESH_HINT, hint, ONCE_HINT } from "./support/hint.js";

const VALUES = [0, 1, -1, 4, -7, 11, 25, 100_003, -70_001];
const CELLS = VALUES.flatMap((x) => VALUES.map((y): Cell => [x, y]));
const FEW_CELLS = CELLS.filter((_, index) => index % 7 === 0);
const PAIRS = FEW_CELLS.flatMap((a) => FEW_CELLS.map((b) => [a, b]));
const BAD_COMPONENTS = [2, -1, 3, -2, 10, 1000];

const neighboursOf = (cell: Cell): string[] =>
  listed(without(square(-1, 1), [[0, 0]]).map((step) => plus(cell, step)));

/** Asks before and after a change of each component alone, so that a remembered answer shows. */
function expectToFollowSet(question: (c: Coordinate) => unknown): void {
  for (const component of [0, 1]) {
    const c = at([2, 9]);
    question(c);
    c.set(component, 6);
    expect(question(c)).toEqual(question(at([c.get(0), c.get(1)])));
  }
}

describe("Coordinate", () => {
  describe("get and set", () => {
    it("get returns any whole components, zero and negative ones too", () => {
      expect(CELLS.map(at).map((c) => [c.get(0) + 0, c.get(1) + 0])).toEqual(CELLS);
    });

    it("set stores any whole value, and leaves the other component alone", () => {
      for (const value of VALUES) {
        const [first, second] = [at([2, 9]), at([2, 9])];
        first.set(0, value);
        second.set(1, value);
        expect([textOf(first), textOf(second)]).toEqual([text([value, 9]), text([2, value])]);
      }
    });

    it("get returns -1 for a component that does not exist", () => {
      const c = at([2, 9]);
      expect(BAD_COMPONENTS.map((component) => c.get(component))).toEqual(BAD_COMPONENTS.map(() => -1));
      expect(textOf(c)).toBe("(2, 9)");
    });

    it("set changes nothing for a component that does not exist", () => {
      const answers = (c: Coordinate) => [0, 1, ...BAD_COMPONENTS].map((component) => c.get(component));
      const c = at([2, 9]);
      for (const component of BAD_COMPONENTS) {
        c.set(component, 6);
        expect(textOf(c)).toBe("(2, 9)");
        expect(answers(c)).toEqual(answers(at([2, 9])));
      }
    });

    it("two coordinates share no state", () => {
      const [first, twin, other] = [at([2, 9]), at([2, 9]), at([6, 3])];
      disturb(first);
      expect([textOf(twin), textOf(other)]).toEqual(["(2, 9)", "(6, 3)"]);
    });
  });

  describe("copies", () => {
    const ways: Record<string, (c: Coordinate) => Coordinate> = {
      "the copy constructor": (c) => new Coordinate(c),
      "copy()": (c) => c.copy(),
    };
    for (const [way, copyOf] of Object.entries(ways)) {
      it(`${way} gives a Coordinate with the same components`, () => {
        expect(CELLS.map((cell) => textOf(copyOf(at(cell))))).toEqual(CELLS.map(text));
        expect(copyOf(at([2, 9]))).toBeInstanceOf(Coordinate);
      });

      it(
        `${way} gives an independent object`,
        hint("Copy the numbers, not an array or object that holds them."),
        () => {
          const original = at([2, 9]);
          const [kept, changed] = [copyOf(original), copyOf(original)];
          const before = textOf(kept);
          disturb(changed);
          expect(textOf(original)).toBe("(2, 9)");
          disturb(original);
          expect(textOf(kept)).toBe(before);
          expect(textOf(copyOf(original))).toBe(textOf(copyOf(at([original.get(0), original.get(1)]))));
        },
      );
    }
  });

  describe("add and subtract", () => {
    for (const [method, sign] of [
      ["add", 1],
      ["subtract", -1],
    ] as const) {
      it(`${method} works on each component, whatever its sign`, () => {
        const expected = PAIRS.map(([a, b]) => text(plus(a, [sign * b[0], sign * b[1]])));
        expect(PAIRS.map(([a, b]) => textOf(at(a)[method](at(b))))).toEqual(expected);
        const same = at([2, 9]);
        expect(textOf(same[method](same))).toBe(text([2 + sign * 2, 9 + sign * 9]));
      });

      it(`${method} returns a new object and changes neither operand`, () => {
        for (const [a, b] of PAIRS) {
          const [left, right] = [at(a), at(b)];
          const result = left[method](right);
          expect(result !== left && result !== right && result !== left[method](right)).toBe(true);
          disturb(result);
          expect(`${textOf(left)} ${textOf(right)}`).toBe(`${text(a)} ${text(b)}`);
        }
      });
    }
  });

  describe("equals", () => {
    it("is true exactly when both components are the same", () => {
      const confusable = cellList("(1,11) (11,1) (1,-1) (0,0) (3,4)");
      for (const cell of confusable) {
        const others = [cell, ...CELLS, ...square(-2, 7), ...lookalikes(cell, 5)];
        const c = at(cell);
        expect(where(others, (other) => c.equals(other))).toEqual([text(cell)]);
        expect([c.equals(c), textOf(c)]).toEqual([true, text(cell)]);
      }
    });

    it("is false for null and undefined", () => {
      for (const cell of cellList("(0,0) (2,9)")) {
        expect([null, undefined, at(cell)].map((other) => at(cell).equals(other))).toEqual([
          false,
          false,
          true,
        ]);
      }
    });

    it(
      "is false for things that only look like a Coordinate",
      hint("Ask instanceof before you compare anything."),
      () => {
        const c = at([2, 9]);
        const imitation = { x: 2, y: 9, get: (i: number) => [2, 9][i], toString: () => "(2, 9)" };
        const others = ["(2, 9)", [2, 9], { x: 2, y: 9 }, { ...c }, imitation, {}, 2, 0, "", true];
        expect(others.map((other) => c.equals(other))).toEqual(others.map(() => false));
        expect(c.equals(at([2, 9]))).toBe(true);
      },
    );

    it("follows a change of a component", () => {
      const others = cellList("(2,9) (6,9) (2,6)").map(at);
      expect([at([2, 9]), at([5, 5])].map((other) => at([2, 9]).equals(other))).toEqual([true, false]);
      expectToFollowSet((c) => others.map((other) => c.equals(other)));
    });
  });

  describe("toString", () => {
    it("has the same form for any components", () => {
      expect(CELLS.map((cell) => at(cell).toString())).toEqual(CELLS.map(text));
    });

    it(
      "shows the current components",
      hint("Build the text when it is asked for: set may have changed a component."),
      () => {
        expect(at([2, 9]).toString()).toContain("9");
        expectToFollowSet((c) => c.toString());
      },
    );
  });

  describe("adjacentCoordinates", () => {
    it("gives the cells beside and diagonal to this one, and never this one", () => {
      for (const cell of cellList("(4,7) (11,1) (19,20) (300,25)")) {
        expect(contentsOf(at(cell).adjacentCoordinates())).toEqual(neighboursOf(cell));
      }
    });

    it("includes negative cells", hint("A coordinate knows no board, so it leaves nothing out."), () => {
      for (const cell of [...square(-1, 1), [0, 6], [6, 0], [-9, -4]] as Cell[]) {
        expect(contentsOf(at(cell).adjacentCoordinates())).toEqual(neighboursOf(cell));
      }
    });

    it("returns a set that holds each cell once", ONCE_HINT, () => {
      const cells = at([4, 7]).adjacentCoordinates();
      expect(cells.size).toBeGreaterThan(0);
      expect(cells.size).toBe(contentsOf(cells).length);
    });

    it("changes nothing, and shares nothing with its result", FRESH_HINT, () => {
      const c = at([4, 7]);
      const first = c.adjacentCoordinates();
      const before = contentsOf(first);
      at([9, 2]).adjacentCoordinates();
      expect(contentsOf(first)).toEqual(before);
      spoil(first);
      expect(textOf(c)).toBe("(4, 7)");
      expect(contentsOf(c.adjacentCoordinates())).toEqual(before);
      expectToFollowSet((each) => contentsOf(each.adjacentCoordinates()));
    });
  });

  describe("errors", () => {
    it("get reports an error for every component that does not exist, and only then", () => {
      const c = at([-1, 0]);
      expect(BAD_COMPONENTS.filter((component) => !reportsError(() => c.get(component)))).toEqual([]);
      expect(errorCalls(() => CELLS.map((cell) => textOf(at(cell))))).toEqual([]);
    });

    it("set reports an error for every component that does not exist, and only then", () => {
      const c = at([2, 9]);
      expect(BAD_COMPONENTS.filter((component) => !reportsError(() => c.set(component, 1)))).toEqual([]);
      expect(errorCalls(() => VALUES.map((value) => [c.set(0, value), c.set(1, value)]))).toEqual([]);
    });

    it("no other method reports an error", () => {
      const calls: ((c: Coordinate) => unknown)[] = [
        (c) => [new Coordinate(c), c.copy()],
        (c) => c.add(at([-3, 1])),
        (c) => c.subtract(at([3, 1])),
        (c) => [c, at([2, 9]), null, undefined, "text", {}].map((other) => c.equals(other)),
        (c) => c.toString(),
        (c) => c.adjacentCoordinates(),
      ];
      const coordinates = FEW_CELLS.map(at);
      // A class that does nothing is silent too.
      expect(textOf(at([2, 9]))).toBe("(2, 9)");
      expect(errorCalls(() => calls.map((call) => attempt(() => coordinates.map(call))))).toEqual([]);
    });
  });
});
