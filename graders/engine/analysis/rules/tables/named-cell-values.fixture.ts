import { HERE, testRule } from "../rule-tester.fixture.js";

const declarations =
  "static readonly WALL = 1; static readonly SEEN = -1; protected grid: number[][] = [[0, 1, -1]];";

/** A method with one statement on each line, all of which must be reported. */
const each = (...statements: string[]) =>
  `run(i: number) { const row = this.grid[0];\n${statements.map((text) => `${text} ${HERE}\n`).join("")} }`;

testRule({
  use: { rule: "named-cell-values", field: "Maze.grid", literals: [1, -1] },
  template: `export class Maze { ${declarations} rows(): number[][] { throw 1; } }`,
  around: (snippet) => {
    const [members, rest = ""] = snippet.split("---");
    return `export class Maze { ${declarations}\n rows() { return this.grid.map((row) => [...row]); }\n${members}\n}${rest}`;
  },
  passes: {
    "the constants, and 0":
      "run(i: number) { if (this.grid[0][i] === Maze.WALL || this.grid[0][i] !== 0) this.grid[0][i] = Maze.SEEN; }",
    "indexes and counts": `run(i: number) { const row = this.grid[1]; let n = 0;
      for (const cell of row) if (cell) n += 1; row[i + 1] = row[1]; return n === 1 && row.length > 1 && row.at(-1) === row[i - 1]; }`,
    "the result of a search": `run() { const row = this.grid[0];
      return row.indexOf(Maze.WALL, 1) === -1 || row.findIndex((cell) => cell === Maze.WALL) !== -1; }`,
    "-1 for no index": `index(i: number) { return i < 0 ? -1 : i; }
      run(i: number) { const at = this.index(i); return at !== -1 && this.grid[0][at] === Maze.WALL; }`,
    "-1 for no cell":
      "cell(i: number) { return i < 0 ? -1 : this.grid[0][i]; } run() { return this.cell(2) === Maze.WALL; }",
    "indexes beside cells": `run() { for (const [i, cell] of this.grid[0].entries()) if (i === 1) return cell;
      return this.grid[0].map((cell, i) => (cell ? i : -1)).filter((i) => i !== -1); }`,
    "a pair of a cell and a number":
      "run(i: number) { const [cell, step] = [this.grid[0][i], 1]; return step === 1 && cell === 0; }",
    "a total": "run() { return this.grid[0].reduce((n, cell) => (cell ? n + 1 : n), 0) === 1; }",
    "another array": "steps = [[-1, 1]]; run() { this.steps[0][0] = 1; return this.steps[0].includes(-1); }",
    "a helper that serves cells and others": `run(i: number) { return same(this.grid[0][i], Maze.WALL) && same(i, 1); } ---
      const same = (a: number, b: number) => a === b;`,
    "a variable that is used twice":
      "run(i: number) { let n = this.grid[0][i]; console.log(n); n = i; return n === 1; }",
  },
  fails: {
    "a static constant of the student's own": `static SOLID = 1; ${HERE}\n run() { this.grid[0][0] = Maze.SOLID; }`,
    comparisons: each(
      "row[i] === 1;",
      "-1 != this.grid[0][i];",
      "row[i] >= (1 as number);",
      "Object.is(row.at(i), -(1));",
    ),
    stores: each(
      "row[i] = -1;",
      "this.grid[0][i] = i ? 0 : +1;",
      "[row[0]] = [1];",
      "row[i] ||= 1;",
      "this.grid[1] = [0, 1];",
    ),
    "array methods": each(
      "row.includes(1);",
      "Math.max(...row) < 1;",
      "row.indexOf(-1);",
      "row.fill(1, 0);",
      "row.splice(i, 0, -1);",
      "[1].includes(row[i]);",
    ),
    "new rows": each(
      "this.grid[0] = row.map((c, k) => (k === i ? -1 : c));",
      "this.grid[0] = row.with(i, 1);",
    ),
    "callbacks and loops": each(
      "row.some((cell) => cell === 1);",
      "for (const cell of this.grid.flat()) cell === 1;",
      "for (const [, cell] of row.entries()) cell === 1;",
      "this.grid.forEach((r) => r.slice().filter(Boolean).every((cell) => cell !== 1));",
      "new Set(row).has(1);",
    ),
    "a switch": each("switch (row[i]) { case 0: break; case -1: return; }"),
    "a getter and destructuring": `get top() { const { grid: [first] } = this; return first; }\n run() { return this.top[0] === 1; } ${HERE}`,
    helpers: `put(i: number, value: number) { this.grid[0][i] = value; } has(value: number) { return this.grid[0][0] === value; }
      run() { this.put(1, Maze.WALL);
      this.put(0, -1); ${HERE}
      return this.has(1); } ${HERE}`,
    "a constant of the student's own": `run() { this.grid[0][0] = MINE; } ---\n const MINE = -1; ${HERE}`,
    "an enum of the student's own": `run() { return this.grid[0][0] === Cell.Wall; } ---\n enum Cell { Wall = 1 } ${HERE}`,
    "another file, through a copy": `---
      // src/other.ts
      export const isWall = (maze: import("./main.js").Maze) => structuredClone(maze.rows())[0][0] === 1; ${HERE}`,
    "a receiver typed any": `---\n export const isWall = (maze: any) => maze.rows()[0][0] === 1; ${HERE}`,
  },
});
