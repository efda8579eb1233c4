import { expect, it } from "vitest";
import { check, HERE, testRule } from "../rule-tester.fixture.js";

const around = (snippet: string) => {
  const [members, rest = ""] = snippet.split("---");
  return `export class Guest {}\nexport class Hall { open() {}\n${members}\n}${rest}`;
};

testRule({
  use: { rule: "field", in: "Hall", type: "(Guest | null)[][]" },
  around,
  passes: {
    "Array<> and another order": "#seats: Array<Array<null | Guest>> = [];",
    "aliases and readonly":
      "readonly seats: Readonly<Grid<Seat>> = []; --- type Seat = Guest | null; type Grid<T> = (readonly T[])[];",
    "an inferred type":
      "private seats = Array.from({ length: 3 }, () => new Array<Guest | null>(3).fill(null));",
    "a type from the constructor": "private seats; constructor() { this.seats = [[null as Guest | null]]; }",
    "a parameter property": "constructor(private seats: (Guest | null)[][] = []) {}",
  },
  fails: {
    "other types": `a: any; b: any[][] = []; c: (Guest | undefined)[][] = []; d: Guest[][] = []; e: (Guest | null)[] = [];
      f: (Guest | null | undefined)[][] = []; g: (object | null)[][] = []; h = [Array(3).fill(null)]; i: (Guest | null)[][][] = [];`,
    "a static field, a getter and a local":
      "static a: (Guest | null)[][] = []; get b(): (Guest | null)[][] { const c: (Guest | null)[][] = []; return c; }",
    "a namesake class": "seats: (Other.Guest | null)[][] = []; --- namespace Other { export class Guest {} }",
  },
});

testRule({
  use: { rule: "field", in: "Hall", type: "boolean[][]", usedBy: ["Hall.open", "Hall.book"] },
  around: (snippet) => `const grid = <T>(value: T): T[][] => Array(3).fill(0).map(() => Array(3).fill(value));
    ${around(`private taken = grid(false); private prices = grid(0); ${snippet}`)}`,
  passes: {
    "a read and a write": "book(r: number) { if (!this.taken[r][0]) this.taken[r][0] = true; }",
    "||=": "book(r: number) { this.taken[r][0] ||= true; }",
    aliases:
      "book(r: number) { const { taken } = this; const row = taken[r]; const [was] = row; row[0] = true; return was; }",
    "helpers that take the array": `book(r: number) { put(this.taken, r, true); return [r].every((k) => at(this.taken, k)); } ---
      function put<T>(g: T[][], r: number, v: T) { g[r][0] = v; } const at = <T>(g: T[][], r: number) => g[r][0];`,
    "another object that is handed the array": `book() { this.taken[0].fill(true); return new View(this.taken).isFull(); } ---
      class View { constructor(private rows: boolean[][]) {} isFull() { return this.rows.flat().every(Boolean); } }`,
    "a new array each time":
      "book(r: number) { this.taken = this.taken.map((row, k) => row.map((was) => was || k === r)); }",
    "the second of two such fields":
      "private used: boolean[][] = JSON.parse('[[false]]'); book() { this.used[0][0] = !this.used[0][0]; }",
  },
  fails: {
    "no use": "book() {}",
    "only writes":
      "book(r: number) { if (r < this.taken.length && this.taken[r].length) this.taken[r][0] = true; void this.taken[r][0]; }",
    "only reads": "book(r: number) { return this.taken[r][0]; }",
    "a read elsewhere": "book(r: number) { this.taken[r][0] = true; } show() { return this.taken[0][0]; }",
    "a write to a copy": "book(r: number) { const row = [...this.taken[r]]; row[0] = true; }",
    "a use of its twin from the same factory": "book(r: number) { this.prices[r][0] += 1; }",
    "dead code": "book(r: number) { return; this.taken[r][0] = !this.taken[r][0]; }",
  },
});

testRule({
  use: { rule: "field", in: "Hall", type: "number", usedBy: ["Hall.book"] },
  around,
  passes: { "a counter": "#count = 0; book() { this.#count++; }" },
  fails: { "a counter that is only set": "#count = 0; book() { this.#count = 1; }" },
});

testRule({
  use: { rule: "field", in: "Hall", type: "number[][]", size: [2, 3] },
  around,
  passes: {
    "the size by constants":
      "static readonly N = 2; seats: number[][] = Array.from({ length: Hall.N }, () => Array(Hall.N + 1).fill(0));",
    "a size that loops make":
      "seats: number[][] = []; constructor() { while (this.seats.length < 2) this.seats.push([]); }",
    "a first item, with more pushed": "seats = [[0, 0, 0]]; constructor() { this.seats.push([0, 0, 0]); }",
  },
  fails: {
    "a short row": `seats = [[0, 0, 0],\n [0, 0]]; ${HERE}`,
    "a size handed to a helper":
      "seats = rows(4); --- function rows(n: number) { return [...Array(n)].map(() => [0, 0, 0]); }",
  },
});

testRule({
  use: { rule: "field", in: "Hall", type: "Guest[]" },
  template: "export class Guest {}\n// src/Hall.ts\nexport class Hall {}",
  around: (snippet) =>
    `export class Guest {}\n// src/Hall.ts\n${snippet}\nexport class Hall { all: Guest[] = []; } ${HERE}`,
  passes: { "the imported class": 'import { Guest } from "./main.js";' },
  fails: { "a namesake, and points at it": `interface Guest {} ${HERE}` },
});

it.each(["number[", "{ a: 1 }", "number; let a"])("refuses the type %s", async (type) => {
  await expect(check({ rule: "field", in: "Hall", type }, around(""))).rejects.toMatchObject({
    name: "InputError",
  });
});

testRule({
  use: { rule: "field", in: "Hall", type: "boolean[][]", writtenBy: ["Hall.book"], readBy: ["Hall"] },
  around: (snippet) => around(`private taken = [[false]]; todo() { throw 1; } ${snippet}`),
  passes: Object.fromEntries(
    Object.entries({
      "a read in another public method":
        "show() { return this.at(); } private at() { return this.taken[0][0]; }",
      "a read in an arrow property": "show = () => this.taken.flat().join();",
      "a read in a getter": "get isFull() { return this.taken[0][0]; }",
    }).map(([name, reader]) => [name, `book() { this.taken[0][0] = true; } ${reader}`]),
  ),
  fails: {
    "a read that no public method reaches": `book() { this.taken[0][0] = true; }
      private a() { return this.taken[0][0]; } protected b() { return this.taken[0][0]; } #c() { return this.a(); }`,
    "a read only in the constructor":
      "constructor() { this.a = this.taken[0][0]; } book() { this.taken[0][0] = true; }",
    "a write in another public method":
      "book() { return this.taken[0][0]; } reset() { this.taken[0][0] = false; }",
  },
});
