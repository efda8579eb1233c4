import { expect, it } from "vitest";
import { studentView } from "../model/student-view.js";
import { githubReport } from "./github.js";
import { readCommands } from "./readers.fixture.js";
import { at, criterion, failed, graded, MIXED, passed, UNSCORED } from "./results.fixture.js";

it("annotates the student's lines by their path in the repository, with a cause only once", () => {
  const commands = readCommands(githubReport(studentView(MIXED), "week 1, a"));
  expect(commands.map(({ level, properties: { file, line, title } }) => [level, file, line, title])).toEqual([
    ["error", "week 1, a/src/Queue.ts", "30", "Queue.peek is missing"],
    ["error", "week 1, a/src/Queue.ts", "12", "takes the oldest first"],
    ["error", undefined, undefined, "takes from an emptied queue (hidden test)"],
    ["error", undefined, undefined, "draws each slot"],
    ["error", "week 1, a/src/Queue.ts", "3", "state is hidden"],
    ["warning", "week 1, a/tests/own/Queue.test.ts", "8", "takes the newest (fails on a correct solution)"],
    ["notice", undefined, undefined, "A queue"],
  ]);
  expect(commands[1].message).toContain("Expected: 1\nActual:   2");
});

it("keeps to ten errors of at most 4096 characters: the first, and those on a line", () => {
  const evidence = { message: "word ".repeat(700), call: "call();\n".repeat(400) };
  const items = passed(30).map(({ name }, index) =>
    failed(name, { evidence, location: index < 15 ? undefined : at(index) }),
  );
  const errors = readCommands(githubReport(graded([criterion("A", 1, items)]))).filter(
    ({ level }) => level === "error",
  );
  expect(errors.map(({ properties }) => properties.title.slice(6)).join()).toBe(
    "1,16,17,18,19,20,21,22,23,24",
  );
  expect(Math.max(...errors.map(({ message }) => message.length))).toBeLessThanOrEqual(4096);
});

it("says why work is held", () => {
  expect(readCommands(githubReport(UNSCORED[0]))[0]).toMatchObject({
    level: "error",
    message: "There are two src folders.",
  });
});
