import path from "node:path";
import { describe, expect, it } from "vitest";
import { writeFiles } from "../../../tests/support/shipshape.js";
import { RIGHT, rubric, tinyCourse } from "../../../tests/support/tiny-class.js";
import { openAssignment } from "../../course/material.js";
import { submissionHash } from "../../gradebook/class-record.js";
import { work } from "../../gradebook/class.fixture.js";
import { TestClass } from "./class.fixture.js";
import { droppedStudents } from "./earlier-run.js";
import { enrol } from "./enrol.js";

const INPUTS = {
  "roster.csv": "id,group\nstudent01,\nstudent02,\nstudent03,Team A\nstudent04,Team A\nstudent05,\n",
  "policy.json": JSON.stringify({ deadline: "2026-10-05T23:59Z", penalty: { pointsPerDay: 1 } }),
  "times.csv": "student,submitted\nstudent01,2026-10-06T10:00Z\nstudent03,2026-10-05T10:00Z\n",
};
const ALL = { roster: "roster.csv", policy: "policy.json", times: "times.csv" };

/** Enrols for real, and stands in for grading: work passes as many tests as its comment says. */
async function classOf(files: Record<string, string> = ALL) {
  const course = tinyCourse(INPUTS);
  const graded = new TestClass();
  let downloads = 0;
  async function enrolled(passed: Record<string, number>, paths = {}, add = true) {
    const download = `download${++downloads}`;
    for (const [id, n] of Object.entries(passed))
      writeFiles(course, { [`${download}/${id}/src/double.ts`]: `// ${n}\n${RIGHT}` });
    const inputs = Object.entries({ download, ...paths }).map(([key, file]) => [
      key,
      path.join(course, file),
    ]);
    const { material } = await openAssignment({ course });
    return enrol(material, { ...Object.fromEntries(inputs), out: graded.out.root, sandbox: "off", add });
  }
  async function batch(...args: Parameters<typeof enrolled>) {
    const { record, handIns } = await enrolled(...args);
    const works = {};
    for (const [id, handIn] of handIns) {
      const submission = await handIn.read();
      const stored = work(Number(submission.files["src/double.ts"][3]), submissionHash(submission));
      works[id] = { ...stored, result: { ...stored.result, assignment: "double" } };
    }
    const { tally } = await graded.batch(record, works);
    return Object.fromEntries(tally.students.map(({ student, score }) => [student, score]));
  }
  await batch({ student01: 4, student03: 3 }, files, false);
  return { course, graded, enrolled, batch };
}

describe("batch --add", () => {
  it("keeps the others, and the class's roster, policy and times", async () => {
    const { course, batch, graded } = await classOf();
    writeFiles(course, { "late.csv": "student,submitted\nstudent02,2026-10-07T10:00Z\n" });
    expect(await batch({ student02: 4, student09: 1 }, { times: "late.csv" })).toEqual({
      ...{ student01: 7, student02: 6, student03: 6, student04: 6 },
      ...{ student05: null, student09: 2 },
    });
    expect(graded.result("student09").review).toEqual([expect.stringContaining("Not on the roster")]);
  });

  it("keeps a deadline from the LMS for work that is added later", async () => {
    const { course, batch } = await classOf();
    writeFiles(course, {
      "worksheet.csv":
        "Identifier,Username,Due date,Last modified (submission)\nParticipant 1,student02,2026-10-09 12:00,-\n",
      "late.csv": "student,submitted\nstudent02,2026-10-07T10:00Z\n",
    });
    await batch({ student01: 4 }, { times: "worksheet.csv" });
    expect(await batch({ student02: 4 }, { times: "late.csv" })).toMatchObject({ student02: 8 });
  });

  it("needs no roster, and flags a mark on work that it replaces", async () => {
    const { batch, graded } = await classOf({});
    await graded.mark("student01", 2);
    expect(await batch({ student01: 1, student02: 2 })).toEqual({ student01: 4, student02: 4, student03: 6 });
    expect(graded.result("student01").adjustments).toMatchObject([{ stale: true }]);
    expect(graded.result("student02").review).toEqual([]);
  });

  it("keeps the time of the same files, and flags other files that have none", async () => {
    const { course, batch, graded } = await classOf();
    writeFiles(course, { "late.csv": "student,submitted\nstudent03,2026-10-09T10:00Z\n" });
    expect(await batch({ student01: 3, student03: 3 }, { times: "late.csv" })).toMatchObject({
      student04: 6,
    });
    expect(graded.result("student01").review).toEqual([expect.stringContaining("no time of its own")]);
  });

  it("flags a group's work that another member replaces, also when it is added twice", async () => {
    const { batch, graded } = await classOf({ roster: "roster.csv" });
    await batch({ student04: 1 });
    expect(await batch({ student04: 1 })).toMatchObject({ student03: 2, student04: 2 });
    expect(graded.result("student03").review).toEqual([expect.stringContaining("another member")]);
  });

  it("follows a new roster: a new member shares the kept work, and one who leaves is flagged", async () => {
    const { course, batch, graded } = await classOf({ roster: "roster.csv" });
    const roster = "id,group\nstudent01,\nstudent02,\nstudent03,Team A\nstudent04,\nstudent05,Team A\n";
    writeFiles(course, { "new.csv": roster });
    expect(await batch({ student02: 1 }, { roster: "new.csv" })).toMatchObject({ student05: 6 });
    expect(await batch({ student03: 4 })).toMatchObject({ student03: 8, student04: 6, student05: 8 });
    expect(graded.result("student04").review).toEqual([expect.stringContaining("group has changed")]);
  });

  it("refuses a changed course, a shard, and a class whose grading was cut short", async () => {
    const { course, enrolled, graded } = await classOf();
    const record = JSON.parse(graded.read("state/class.json"));
    writeFiles(course, { "rubric.json": rubric({ edges: 5 }) });
    await expect(enrolled({ student02: 1 })).rejects.toThrow(/course has changed/);
    graded.write("state/class.json", JSON.stringify({ ...record, shard: { index: 1, count: 2 } }));
    await expect(enrolled({ student02: 1 })).rejects.toThrow(/Merge the shards/);
    graded.write("state/class.json", JSON.stringify({ ...record, finished: false, pending: ["student01"] }));
    await expect(enrolled({ student02: 1 })).rejects.toThrow(/has not finished/);
  });

  it("is named by a run that would drop students", async () => {
    const { enrolled, graded } = await classOf();
    const earlier = await graded.out.readRecord();
    const dropped = async (add: boolean) =>
      droppedStudents(earlier, (await enrolled({ student01: 1 }, ALL, add)).record);
    expect(await dropped(false)).toEqual([expect.stringMatching(/student03 and student04.*--add/)]);
    expect(await dropped(true)).toEqual([]);
  });
});
