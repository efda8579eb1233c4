import { describe, expect, it } from "vitest";
import type { Download, DownloadFormat, HandIn, RosterMember, Student } from "../model/class-intake.js";
import { held, ready } from "./intake.fixture.js";
import { listStudents } from "./match.js";

function handIn(id: string, more: Partial<HandIn> = {}, text: string = id): HandIn {
  const read = async () => ({ kind: "ready" as const, files: { "src/Queue.ts": text }, notes: [] });
  return { id, otherIds: [], partners: [], sources: [id], read, ...more };
}

function download(format: DownloadFormat, ...handIns: HandIn[]): Download {
  return { format, handIns, strays: [] };
}

function member(id: string, more: Partial<RosterMember> = {}): RosterMember {
  return { id, otherIds: [], ...more };
}

/** "student: whose work", with a "?" where a person should look. */
function summary(students: Student[]): string[] {
  return students.map(
    ({ id, handIn, review }) => `${id}: ${handIn?.id ?? "missing"}${review.length > 0 ? "?" : ""}`,
  );
}

describe("students", () => {
  it("are the hand-ins when there is no roster", () => {
    expect(summary(listStudents(download("folders", handIn("b"), handIn("a"))))).toEqual(["a: a", "b: b"]);
  });

  it("include the absent and those who are not on the roster", () => {
    const students = listStudents(download("folders", handIn("a"), handIn("x")), [
      member("a", { name: "A" }),
      member("b"),
    ]);
    expect(summary(students)).toEqual(["a: a", "b: missing", "x: x?"]);
    expect(students[0].name).toBe("A");
    expect(students[2].review).toEqual([expect.stringContaining("Not on the roster")]);
  });

  it.each([
    ["another id", "Student01", member("7", { otherIds: ["student01"] })],
    ["an e-mail address", "student01", member("7", { otherIds: ["student01@example.org"] })],
    ["an id whose zeros were dropped", "007", member("7")],
    ["a name in another order", "Nunez, Placeholder", member("7", { name: "Placeholder Núñez" })],
  ])("are found by %s, and keep the download's id", (_, id, onRoster) => {
    const students = listStudents(download("folders", handIn(id)), [onRoster]);
    expect(summary(students)).toEqual([`${id}: ${id}`]);
    expect(students[0].otherIds).toContain("7");
  });

  it("are two people when their addresses differ in the domain", () => {
    const [north, south] = ["student01@north.example.edu", "student01@south.example.edu"];
    const summaryFor = (...ids) =>
      summary(listStudents(download("folders", ...ids.map((id) => handIn(id))), [member(north)]));
    expect(summaryFor(south)).toEqual([`${north}: missing`, `${south}: ${south}?`]);
    expect(summaryFor(north, south)).toEqual([`${north}: ${north}`, `${south}: ${south}?`]);
  });

  it("are found behind the prefix that cloned repositories share", () => {
    const repositories = download("folders", handIn("ts-hw-a-b"), handIn("ts-hw-b"), handIn("ts-hw-group-1"));
    const roster = [
      member("b", { name: "B" }),
      member("a-b", { name: "AB" }),
      member("c", { group: "Group 1" }),
    ];
    expect(listStudents(repositories, roster).map(({ name, handIn }) => [name, handIn?.id])).toEqual([
      [undefined, "ts-hw-group-1"],
      ["AB", "ts-hw-a-b"],
      ["B", "ts-hw-b"],
    ]);
  });

  it("are found by name where the roster lacks the LMS's ids, unless two share it", () => {
    const canvas = download(
      "canvas",
      handIn("1", { name: "onestudent" }),
      handIn("2", { name: "twostudent" }),
    );
    const roster = [
      member("a", { name: "Student One" }),
      member("b", { name: "Student Two" }),
      member("c", { name: "Two, Student" }),
    ];
    const students = listStudents(canvas, roster);
    expect(summary(students)).toEqual(["1: 1", "2: 2?", "b: missing", "c: missing"]);
    expect(students[0]).toMatchObject({
      name: "Student One",
      notes: ["The work was matched to the roster by name."],
    });
  });

  it("are not taken for an absent namesake where the roster has the LMS's ids", () => {
    const canvas = download("canvas", handIn("1"), handIn("9", { name: "twostudent" }));
    expect(summary(listStudents(canvas, [member("1"), member("2", { name: "Student Two" })]))).toEqual([
      "1: 1",
      "2: missing",
      "9: 9?",
    ]);
  });

  it("are flagged when the id and the name point to different people", () => {
    const roster = [member("1", { name: "Student One" }), member("2", { name: "Student Two" })];
    expect(summary(listStudents(download("moodle", handIn("1", { name: "Student Two" })), roster))).toEqual([
      "1: missing",
      "2: 1?",
    ]);
  });

  it("stay apart when their ids differ only in case", () => {
    const roster = [member("1", { otherIds: ["a"] }), member("A")];
    const students = listStudents(download("folders", handIn("a")), roster);
    expect(new Set(students.map(({ id }) => id.toLowerCase())).size).toBe(3);
  });
});

describe("a group", () => {
  const roster = [
    member("1", { group: "Team A" }),
    member("2", { group: "team a" }),
    member("3", { group: "B" }),
    member("4"),
  ];

  it.each([
    ["one member", download("canvas", handIn("2", { name: "teama" }))],
    ["its name", download("folders", handIn("team-a"))],
    ["a number that is also a student's", download("moodle", handIn("4", { name: "Team A" }))],
  ])("shares the work handed in under %s", (_, found) => {
    const students = listStudents(found, roster);
    const [{ id }] = found.handIns;
    expect(summary(students)).toEqual([`1: ${id}`, `2: ${id}`, "3: missing", "4: missing"]);
    expect(students[0].handIn).toBe(students[1].handIn);
    expect(students[0].notes).toEqual([`This is the work of the group Team A, handed in as ${id}.`]);
  });

  it("is found under a name from which the LMS took the punctuation", () => {
    const worksheet = [member("78", { group: "Team A/B" }), member("77", { group: "Lab 1: Team C" })];
    const found = download(
      "moodle",
      handIn("77", { name: "Team AB" }),
      handIn("78", { name: "Lab 1 Team C" }),
    );
    expect(summary(listStudents(found, worksheet))).toEqual(["77: 78", "78: 77"]);
    const canvas = download("canvas", handIn("1003", { name: "teambpm" }));
    expect(summary(listStudents(canvas, [member("a", { group: "Team B (pm)" })]))).toEqual(["a: 1003"]);
  });

  it("that the download names needs no roster", () => {
    const students = listStudents(
      download("gradescope", handIn("1", { partners: [member("2", { name: "B" })] })),
    );
    expect(students).toMatchObject([
      { id: "1", group: "1 + 2" },
      { id: "2", name: "B", group: "1 + 2" },
    ]);
    expect(students[0].handIn).toBe(students[1].handIn);
  });

  it("whose members hand in the same work has the earlier time", async () => {
    const late = handIn("1", { submitted: "2026-10-06T00:00:00" }, "same");
    const [first, second] = listStudents(
      download("blackboard", late, handIn("2", { submitted: "2026-10-05T00:00:00" }, "same")),
      roster,
    );
    expect(first.handIn).toBe(second.handIn);
    expect(first.handIn).toMatchObject({ submitted: "2026-10-05T00:00:00", sources: ["2", "1"] });
    expect(ready(await first.handIn!.read()).files).toEqual({ "src/Queue.ts": "same" });
  });

  it("whose members hand in different work is held", async () => {
    const [first] = listStudents(download("folders", handIn("1"), handIn("2")), roster);
    expect(held(await first.handIn!.read()).reason).toMatch(/Different work was handed in as 1 and 2/);
  });
});
