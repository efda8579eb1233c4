import { readFileSync } from "node:fs";
import path from "node:path";
import { format, stripVTControlCharacters } from "node:util";
import { describe, expect, it, vi } from "vitest";
import { Board } from "../../reference/battleship-classic/src/Board.js";
import { formatLikeConsole } from "../../student-template/battleship-classic/tests/pre/support/format.js";
import { ROOT } from "./support/shipshape.js";

class Named {
  toString() {
    return "Tug";
  }
}

describe("printed output in battleship-classic", () => {
  it.each([
    [[]],
    [["Tug", 2, "a1", true, null, undefined]],
    [[0, "%d", 1]],
    [["%s %d %s%i", "Tug", 2, "a", 1.9, "vertical"]],
    [["%d%d%f", true, "2", "0.5x"]],
    [["%s and %s", "one"]],
    [["100%%"]],
    [["100%% %s %x", "%s", "more"]],
    [["%cTug%c", "color: red", ""]],
    [["%o %O %j", "a", 1, ["b"]]],
    [["%s %s %s %s", new Named(), [0, "1"], null, undefined]],
    [[[0, 1, 2]]],
    [["\u001b[1;31m2\u001b[0m"]],
  ])("reads %j as Node's console shows it", (args) => {
    expect(formatLikeConsole(args)).toBe(stripVTControlCharacters(format(...args)));
  });

  it("does not take a logged object for its toString", () => {
    expect(formatLikeConsole([new Named()])).toMatch(/^Named \{/);
  });

  it("is what the handout shows, when its examples are played on the reference", () => {
    const handout = readFileSync(path.join(ROOT, "student-template/battleship-classic/README.md"), "utf8");
    const calls = [...handout.matchAll(/^board\.(addShip|shot)\((.*?)\); \/\/ (true|false|-?\d)/gm)];
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    vi.spyOn(console, "error").mockImplementation(() => {});
    const board = new Board();
    const results = calls.map(([, method, args]) => String(board[method](...JSON.parse(`[${args}]`))));
    expect(results).toEqual(calls.map(([, , , result]) => result));

    for (const print of ["printBoard", "printShips"]) {
      log.mockClear();
      board[print]();
      expect(handout).toContain(["```text", ...log.mock.calls.flat(), "```"].join("\n"));
    }
  });
});
