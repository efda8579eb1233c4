import { describe, expect, it } from "vitest";
import { HIDDEN_TEST, material, REFERENCE, STUB } from "../material.fixture.js";
import { findLeaks, type PublicText } from "./find-leaks.js";
import { secretsOf } from "./secrets.js";

const scan = (text: string, kind: PublicText["kind"] = "other") =>
  findLeaks([{ file: "public", text, kind }], secretsOf(material), material.template).map(
    ({ line, secretFile, secretPlace }) => `${line}: ${secretFile}, ${secretPlace}`,
  );

describe("it finds", () => {
  it("a line of the solution, however it is laid out or commented", () => {
    const text =
      "Hint:\n// const oldest = this.items.length===0\n//   ? null\n//   : this.items.splice(0,1)[0]";
    expect(scan(text)).toEqual(["2: reference/queue/src/Queue.ts, line 6"]);
  });

  it("the solution among the pre-tests", () => {
    expect(scan(REFERENCE, "tests")).toEqual(["1: reference/queue/src/Queue.ts, line 1"]);
  });

  it("a short hidden test among the pre-tests, by its name and its code", () => {
    expect(scan(`\n${HIDDEN_TEST.replaceAll('"', "'")}`, "tests")).toEqual([
      "2: graders/course/queue/hidden/secret-name.test.ts, line 1",
    ]);
  });

  it("the whole body of a hidden test under another name", () => {
    expect(scan(HIDDEN_TEST.replace("gives null when empty", "works"), "tests")).toHaveLength(1);
  });

  it("a faulty version", () => {
    expect(scan("Do not write `splice(this.items.length - 1, 1)`.")).toEqual([
      '1: graders/course/queue/mutants.json, "newest"',
    ]);
  });
});

describe("it lets pass", () => {
  it.each([
    ["the stubs", STUB, "other"],
    [
      "a doc comment that the stubs keep",
      "Takes the oldest item out of the queue, or gives null when nothing at all is waiting.",
      "other",
    ],
    [
      "a message that the solution must print",
      'It logs "The queue has no more room for another item today".',
      "other",
    ],
    ["a common phrase", "if (this.items.length === 0) return;", "other"],
    ["a hidden test's name, which students are shown", "`take` gives null when empty.", "other"],
    [
      "a pre-test that begins like a hidden one",
      'it("works", () => {\n  const queue = new Queue();\n  expect([queue.take(), queue.size]).toEqual([null, 0]);',
      "tests",
    ],
  ] as const)("%s", (_, text, kind) => {
    expect(scan(text, kind)).toEqual([]);
  });
});
