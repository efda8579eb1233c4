import { readFileSync } from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { Board } from "../../reference/battleship/src/Board.js";
import { Coordinate } from "../../reference/battleship/src/Coordinate.js";
import { Orientation } from "../../reference/battleship/src/Orientation.js";
import { Ship } from "../../reference/battleship/src/Ship.js";
import recorded from "./fixtures/battleship-games.json" with { type: "json" };
import { ROOT } from "./support/shipshape.js";

const handout = readFileSync(path.join(ROOT, "student-template/battleship/README.md"), "utf8");

afterEach(() => {
  vi.restoreAllMocks();
});

describe("the battleship reference", () => {
  it.each(recorded.games)("replays recorded game $id", ({ size, expectedSize, steps, final }) => {
    const error = vi.spyOn(console, "error").mockImplementation(() => {});
    const board = new Board(size);
    expect([board.getSize(), error.mock.calls.length > 0]).toEqual([expectedSize, size !== expectedSize]);

    const replayed = steps.map((step) => {
      error.mockClear();
      const cell = new Coordinate(step.x, step.y);
      const orientation = Orientation[step.orientation as keyof typeof Orientation];
      const result =
        step.op === "hit"
          ? board.hit(cell)
          : board.addShip(new Ship(orientation, step.symbol!, "Ship"), cell);
      return {
        ...step,
        result,
        stderr: error.mock.calls.length > 0,
        allDestroyed: board.areAllCraftsDestroyed(),
      };
    });

    expect(replayed).toEqual(steps);
    expect({ showTrue: board.show(true), showFalse: board.show(false), toString: board.toString() }).toEqual(
      final,
    );
  });

  it("draws the course's example board, as the handout shows it", () => {
    class Straight extends Ship {
      constructor(orientation: Orientation, length: number) {
        super(orientation, "#", "Straight");
        const line = (stride: number) =>
          Array.from({ length: 25 }, (_, i) => (i % stride === 0 && i / stride < length ? 1 : 0));
        this.shape = [line(5), line(1), line(5), line(1)];
      }
    }
    const numbers = (list: string) => list.split(" ").map((entry) => entry.split(",").map(Number));
    const fleet = [
      [Orientation.EAST, "0,0,2 6,0,4 5,2,3 0,7,2 5,9,5"],
      [Orientation.SOUTH, "3,0,3 0,2,4 9,2,2 5,5,2 9,5,3"],
    ] as const;

    const board = new Board(10);
    for (const [orientation, ships] of fleet) {
      for (const [x, y, length] of numbers(ships))
        board.addShip(new Straight(orientation, length), new Coordinate(x, y));
    }
    for (const [x, y] of numbers("1,1 3,4 5,4 7,4 2,5 3,6 3,8 9,5 9,6 0,7 1,7"))
      board.hit(new Coordinate(x, y));

    const [owner, opponent] = [true, false].map((unveil) => board.show(unveil).split("\n"));
    const sideBySide = owner.map((row, y) => `|${row}|    |${opponent[y]}|`);
    expect(sideBySide).toEqual([
      "|## #  ####|    |??????????|",
      "|   #      |    |? ????????|",
      "|#  # ### #|    |??????????|",
      "|#        #|    |??????????|",
      "|#         |    |??? ? ? ??|",
      "|#    #   •|    |?? ??????•|",
      "|     #   •|    |    ?????•|",
      "|••       #|    |## ???????|",
      "|          |    |    ??????|",
      "|     #####|    |??????????|",
    ]);
    expect(handout).toContain(sideBySide.join("\n"));
  });
});
