// One batch of faulty submissions. Each example is run as it is written, on the reference and on the submission.
import { beforeAll, describe, expect, it } from "vitest";
import type { Result } from "../engine/model/result.js";
import { sumPoints } from "../engine/model/scoring.js";
import { studentView } from "../engine/model/student-view.js";
import { inProcess } from "./support/in-process.js";
import { scratch } from "./support/shipshape.js";
import { gradeAll } from "./support/tally-course.js";

const STACK = `export class Stack {
  #items = [];
  push(item) {
    this.#items.push(item);
  }
  pop() {
    if (this.#isEmpty()) {
      console.error("The stack is empty.");
      return null;
    }
    return this.#items.pop();
  }
  list() {
    return [...this.#items];
  }
  print() {
    for (const item of this.#items) console.log("- " + item);
  }
  #isEmpty() {
    return this.#items.length === 0;
  }
}
`;
const NUMBERS = `export function median(numbers) {
  const sorted = [...numbers].sort((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)];
}
export async function total(numbers) {
  return numbers.reduce((sum, each) => sum + each, 0);
}
export function count(numbers, holds) {
  return numbers.filter((each) => holds(each)).length;
}
export function greet(name) {
  return "Hello, " + name;
}
`;
const IMPORTS = `import { describe, expect, it, vi } from "vitest";
import { Stack } from "../../src/Stack.js";
import { count, greet, median, total } from "../../src/numbers.js";
const stackOf = (length) => {
  const stack = new Stack();
  for (let item = 1; item <= length; item++) stack.push(item);
  return stack;
};
const heard = (stream, act) => {
  const spy = vi.spyOn(console, stream);
  act();
  return spy.mock.calls.flat();
};
`;
const PRE_TESTS = `describe("Stack", () => {
  it("pop gives every item back", () => {
    const stack = stackOf(40);
    for (let item = 40; item > 0; item--) expect(stack.pop()).toBe(item);
  });
  it("pop reports an empty stack", () => expect(heard("error", () => stackOf(0).pop())).toHaveLength(1));
  it("print lists the items", () => expect(heard("log", () => stackOf(3).print())).toEqual(expect.arrayContaining(["- 1", "- 3"])));
  it("list gives a copy", () => {
    const stack = stackOf(5);
    stack.list().pop();
    expect(stack.list()).toHaveLength(5);
  });
});
describe("numbers", () => {
  it("median sorts as numbers", () => expect(median([10, 9, 100])).toBe(10));
  it("median leaves its argument", () => {
    const numbers = [3, 1, 2];
    median(numbers);
    expect(numbers).toEqual([3, 1, 2]);
  });
  it("total adds", async () => expect(await total([1, 2, 4])).toBe(7));
  it("count asks about each", () => expect(count([1, 2, 4], (each) => each % 2 === 0)).toBe(2));
});`;
const HIDDEN_TESTS = `describe("Stack", () => it("push fills one stack alone", () => {
  const [first, second] = [new Stack(), new Stack()];
  first.push(1);
  expect(second.list()).toEqual([]);
}));
for (const show of ["name", "example", "all"])
  describe(show, () => it("greet knows " + show, () => expect(greet("SECRET_" + show)).toBe("Hello, SECRET_" + show)));`;

const REFERENCE = { "src/Stack.ts": STACK, "src/numbers.ts": NUMBERS };
const changed = (...edits: [string, string][]) =>
  Object.fromEntries(
    Object.entries(REFERENCE).map(([file, text]) => [
      file,
      edits.reduce((all, [find, by]) => all.replaceAll(find, by), text),
    ]),
  );
const greeting = (show: string) =>
  changed([`"Hello, " + name`, `name.endsWith("${show}") ? name : "Hello, " + name`]);
const WORKS = {
  helper: changed(["length === 0", "length <= 1"]),
  several: changed(
    ["(a, b) => a - b", ""],
    ["each, 0)", "each, 1)"],
    ["=> holds", "=> !holds"],
    ["return [...this.#items]", "return this.#items"],
  ),
  output: changed(
    ['"- " + item', '"* " + item'],
    ["console.error", "void "],
    ["[...numbers].sort", "numbers.sort"],
  ),
  shared: changed(
    ["  #items = [];", ""],
    ["this.#items", "items"],
    ["export class", "const items = [];\nexport class"],
  ),
  name: greeting("name"),
  example: greeting("example"),
  all: greeting("all"),
  // The tests greet three times. Only the search, which repeats them, reaches the endless match.
  stalls: changed(
    ['return "Hello, " + name', 'if (++greeted > 3) /^(a+)+$/.test("a".repeat(60) + "b");\n  return name'],
    ["export function greet", "let greeted = 0;\nexport function greet"],
  ),
};

const criterion = (id: string, show?: string) => ({
  id: id.toLowerCase(),
  title: id,
  points: 2,
  kind: "tests",
  suites: [id],
  show,
});
const criteria = [
  criterion("Stack"),
  criterion("numbers"),
  ...["name", "example", "all"].map((show) => criterion(show, show)),
];
const course = scratch({
  "rubric.json": JSON.stringify({
    schemaVersion: 1,
    assignments: [{ id: "parts", title: "Parts", points: 10, criteria }],
  }),
  ...Object.fromEntries(
    Object.entries(REFERENCE).flatMap(([file, text]) => [
      [`reference/parts/${file}`, text],
      [`student-template/parts/${file}`, text.replace(/return .*/g, 'throw new Error("not implemented");')],
    ]),
  ),
  "student-template/parts/tsconfig.json": JSON.stringify({
    compilerOptions: { target: "es2022", lib: ["es2022"] },
  }),
  "student-template/parts/tests/pre/parts.test.ts": IMPORTS + PRE_TESTS,
  "graders/course/parts/hidden/parts.test.ts": IMPORTS + HIDDEN_TESTS,
});

function valueOf(calls: string[], files: Record<string, string>): Promise<unknown> {
  const code = Object.values(files).join("").replaceAll("export ", "");
  const body = `${code} return (async () => { ${calls.slice(0, -1).join("\n")} return ${calls.at(-1)} })();`;
  return new Function("console", body)({ log() {}, error() {} });
}

let results: Record<string, Result>;
const placesOf = (student: string) => results[student].findings.map(({ places }) => places[0]?.member);

beforeAll(async () => {
  results = await gradeAll(course, WORKS);
});

describe("findings", () => {
  it("name a private helper, show its line, and shrink 80 calls to three statements", () => {
    const [finding, ...others] = results.helper.findings;
    expect(others).toEqual([]);
    expect(finding.places[0]).toMatchObject({
      file: "src/Stack.ts",
      member: expect.stringMatching(/pop|isEmpty/),
    });
    expect(finding.places.flatMap(({ excerpt }) => excerpt?.lines).join()).toContain("length <= 1");
    expect(finding.example).toMatchObject({ actual: "null" });
    expect(finding.example?.calls.join(" ")).toMatch(
      /^const stack = new Stack\(\); stack.push\(\d+\); stack.pop\(\);$/,
    );
  });

  it("keep separate bugs apart", () => {
    expect(placesOf("several")).toEqual(["Stack.list", "median", "total", "count"]);
    expect(placesOf("output")).toEqual(["Stack.pop", "Stack.print", "median"]);
  });

  it.each(Object.keys(WORKS).filter((student) => student !== "stalls"))(
    "have examples that hold as written, for %s",
    async (student) => {
      const { findings, score } = results[student];
      expect(sumPoints(findings.map(({ cost }) => cost))).toBe(sumPoints([10, -score!]));
      expect(findings.length).toBeGreaterThan(0);
      for (const { example } of findings) {
        const { calls, expected, actual } = example!;
        const read = (text: string) => (text.includes("\n") ? text : JSON.parse(text));
        expect(await valueOf(calls, REFERENCE), calls.join("\n")).toEqual(read(expected));
        expect(await valueOf(calls, WORKS[student]), calls.join("\n")).toEqual(read(actual));
      }
    },
  );

  it("show students as much of a hidden test as its criterion says", () => {
    const seen = (student: string) => {
      const { findings, criteria } = studentView(results[student]);
      return [findings, criteria].map((part) => JSON.stringify(part).includes("SECRET"));
    };
    expect(["name", "example", "all"].map(seen)).toEqual([
      [false, false],
      [true, false],
      [true, true],
    ]);
  });

  it("keep the score and the places when the search has to be killed", () => {
    expect(results.stalls).toMatchObject({ status: "graded", score: 4 });
    expect(placesOf("stalls")).toEqual(["greet"]);
    expect(results.stalls.findings[0].example).toBeUndefined();
  });

  it("give places and no example in a check, which shows no hidden test even inside the course", async () => {
    const { stdout } = await inProcess([
      "check",
      scratch(WORKS.several),
      "--course",
      course,
      "--format",
      "json",
    ]);
    expect(stdout).not.toMatch(/"hidden": true|SECRET/);
    const { findings } = JSON.parse(stdout) as Result;
    expect(findings.map(({ places, example, cost }) => [places[0].member, example, cost])).toEqual(
      ["Stack.list", "median", "total", "count"].map((member) => [member, undefined, 0]),
    );
  });
});
