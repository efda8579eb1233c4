import { symlinkSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import type { Download } from "../model/class-intake.js";
import { readClass } from "./class.js";
import {
  CLEAN,
  held,
  material,
  patched,
  QUEUE,
  ready,
  saved,
  STACK,
  TEST,
  under,
  WORK,
  zip,
  type Contents,
} from "./intake.fixture.js";

const OLD = { "src/Queue.ts": "// old", "src/old.ts": "" };

function fromZip(files: Contents | Buffer, name: string = "download.zip"): Promise<Download> {
  return readClass(saved(name, Buffer.isBuffer(files) ? files : zip(files)), material);
}

function loose(prefix: string): Contents {
  return under(prefix, { "Queue.ts": QUEUE, "Stack.ts": STACK, "Queue.test.ts": TEST });
}

function idsIn({ handIns }: Download): string[] {
  return handIns.map(({ id }) => id);
}

function outcomesOf({ handIns }: Download): Promise<string[]> {
  return Promise.all(handIns.map(async ({ id, read }) => `${id} ${(await read()).kind}`));
}

const BLACKBOARD = "Lab_1_student_01_attempt_2026-10-05-21-14-07";
const METADATA = `---
submission_9001:
  :submitters:
  - :name: Student One
    :sid: 0001
    :email: student01@example.org
    section_name: Lab A
  - :name: Student Two
    :sid: '0002'
    :email: student02@example.org
  :created_at: 2026-10-06 04:14:07.120000000 Z
  :results:
    output: |
      submission_9002:
        :created_at: 1999-01-01 00:00:00.000000000 Z
  :history:
  - :created_at: 2026-10-05 18:00:00.000000000 Z
...
---
submission_9002:
  :submitters:
  - :name: Student Three
    :sid:
    :email: student03@example.org
  :created_at: &1 2026-10-05 21:14:07.000000000 -07:00
submission_9003:
  :submitters: [broken
`;

describe.each<{ format: string; files: Contents; handIns: object[]; strays: string[] }>([
  {
    format: "folders",
    files: {
      ...under("00123/", CLEAN),
      "student02.zip": zip(WORK),
      ...under("ts101-queue-student-03/", { ...WORK, ".git/HEAD": "", "result.json": "{}" }),
      ...under("student04/", WORK),
      "student04.zip": zip(CLEAN),
      "scores.csv": "",
      ".DS_Store": "",
    },
    handIns: [
      { id: "00123" },
      { id: "student02" },
      { id: "student04", sources: ["student04", "student04.zip"] },
      { id: "ts101-queue-student-03" },
    ],
    strays: ["scores.csv"],
  },
  {
    format: "canvas",
    files: {
      "onestudent_1001_50001_hw_2_1002_50007_final.zip": zip(CLEAN),
      "twostudent_LATE_1002_50007_Queue-1.ts": QUEUE,
      "twostudent_LATE_1002_50008_Stack.ts": STACK,
      "twostudent_LATE_1002_50009_Queue-2.test.ts": TEST,
      "team_7_1003_50011_hw.zip": zip(WORK),
      "núñezplaceholder_late_4_5_hw.zip": zip(WORK),
      "LATE_anon_aB3xZ_50010_hw.zip": zip(WORK),
      "LATE_anon_48213_50012_hw.zip": zip(WORK),
      "unnamed.zip": zip(WORK),
    },
    handIns: [
      { id: "1001", name: "onestudent", markedLate: false, submitted: undefined },
      { id: "1002", name: "twostudent", markedLate: true, attempt: undefined },
      { id: "1003", name: "team_7" },
      { id: "4", name: "núñezplaceholder", markedLate: true },
      { id: "anon_48213", name: undefined, markedLate: true },
      { id: "anon_aB3xZ", name: undefined, markedLate: true },
    ],
    strays: ["unnamed.zip"],
  },
  {
    format: "moodle",
    files: {
      ...under("Student One_4101_assignsubmission_file/", CLEAN),
      "Student One_4101_assignsubmission_onlinetext/onlinetext.html": "",
      "Student Two_4102_assignsubmission_file_/hw.zip": zip(WORK),
      ...loose("Student Three_4103_assignsubmission_file_"),
      ...under("Participant_4104_assignsubmission_file/", WORK),
      ...under("Default group_assignsubmission_file/", WORK),
    },
    handIns: [
      { id: "4101", name: "Student One" },
      { id: "4102" },
      { id: "4103" },
      { id: "4104", name: undefined },
      { id: "Default group" },
    ],
    strays: [],
  },
  {
    format: "blackboard",
    files: {
      "Lab_1_student_01_attempt_2026-10-04-09-00-00_hw.zip": zip(OLD),
      [`${BLACKBOARD}.txt`]: `Name: Student (Placeholder) One (student_01)\r\nFiles:\r\n\tOriginal filename: Queue (1).ts\r\n\tFilename: ${BLACKBOARD}_Queue%20%281%29.ts\r\n`,
      ...under(`${BLACKBOARD}_`, { "Queue%20%281%29.ts": QUEUE, "Stack.ts": STACK, "Queue.test.ts": TEST }),
      "Lab_1_student_01_attempt_2026-10-06-08-00-00.txt": "Comments: sorry",
      "Lab_1_student_02_attempt_2026-10-05-10-00-00_hw.zip": zip(WORK),
    },
    handIns: [
      {
        id: "student_01",
        name: "Student (Placeholder) One",
        submitted: "2026-10-05T21:14:07",
        attempt: { chosen: 2, of: 3 },
      },
      { id: "student_02", submitted: "2026-10-05T10:00:00", attempt: undefined },
    ],
    strays: [],
  },
  {
    format: "brightspace",
    files: {
      ...under("1001-2002 - Student One - Oct 5, 2026 1105 AM/", OLD),
      ...under("1001-2002 - Student One - Sep 30, 2026 914 PM/", OLD),
      ...under("1001-2002 - Student One - Oct 5, 2026 1214 PM/", WORK),
      ...loose("1002-2002 - Student - Two - Oct 12, 2026 12_05\u202fAM - "),
      "1003-2002 - Student Three - Oct 5, 2026 914 PM - a - b.zip": zip(WORK),
      "index.html": "",
    },
    handIns: [
      { id: "1001", submitted: "2026-10-05T12:14:00", attempt: { chosen: 3, of: 3 } },
      { id: "1002", name: "Student - Two", submitted: "2026-10-12T00:05:00" },
      { id: "1003", submitted: "2026-10-05T21:14:00" },
    ],
    strays: ["index.html"],
  },
  {
    format: "gradescope",
    files: {
      "submission_metadata.yml": METADATA,
      ...under("submission_9001/", WORK),
      ...under("submission_9002/hw/", WORK),
      ...under("submission_9003/", WORK),
    },
    handIns: [
      {
        id: "0001",
        name: "Student One",
        otherIds: ["student01@example.org"],
        partners: [{ id: "0002", name: "Student Two", otherIds: ["student02@example.org"] }],
        submitted: "2026-10-06T04:14:07.120Z",
      },
      { id: "student03@example.org", submitted: "2026-10-05T21:14:07.000-07:00" },
      { id: "submission_9003", submitted: undefined },
    ],
    strays: ["submission_metadata.yml"],
  },
])("a download of the kind $format", ({ format, files, handIns, strays }) => {
  it.each([
    ["zipped", "", () => fromZip(files)],
    ["unpacked", "", () => readClass(scratch(files), material)],
    ["wrapped", "export/", () => fromZip({ ...under("export/", files), "__MACOSX/._export": "" })],
    ["zipped in a folder", "all.zip/", () => readClass(scratch({ "all.zip": zip(files) }), material)],
  ])("is read %s", async (_, wrapper, read) => {
    const download = await read();
    expect(download).toMatchObject({ format, handIns });
    expect(download.strays.map((stray) => stray.path)).toEqual(strays.map((name) => wrapper + name));
    for (const handIn of download.handIns) expect(ready(await handIn.read()).files).toEqual(WORK);
  });
});

describe("readClass", () => {
  it("names the attempt that it took", async () => {
    const { handIns } = await fromZip({
      "Lab_student01_attempt_2026-10-04-09-00-00_hw.zip": zip(OLD),
      "Lab_student01_attempt_2026-10-05-21-14-07_hw.zip": zip(WORK),
    });
    expect(handIns[0].id).toBe("student01");
    expect((await handIns[0].read()).notes).toEqual([
      "Attempt 2 of 2 (2026-10-05 21:14) was taken, as the latest with files.",
    ]);
  });

  it("holds each bad student alone", async () => {
    const download = await fromZip(
      patched(
        zip(
          {
            ...under("a/", WORK),
            ...under("b/", { ...WORK, "../a/src/Queue.ts": "// planted" }),
            ...under("c/", { "src/Queue.ts": "// to be damaged" }),
            "d.zip": "no zip",
            "e.rar": "Rar!",
            "f/": "",
            ...under("g/", WORK),
            ...under("h/", WORK),
            "h.zip": zip(OLD),
            "../outside.ts": "",
          },
          { level: 0, links: { "g/src/copy.ts": "../../a/src/Queue.ts" } },
        ),
        "to be damaged",
        "now it is so!",
      ),
    );
    expect(await outcomesOf(download)).toEqual(["a ready", ..."bcdefgh".split("").map((id) => `${id} held`)]);
    expect(ready(await download.handIns[0].read()).files).toEqual(WORK);
    expect(download.strays).toEqual([{ path: "../outside.ts", reason: "It is unsafe to open." }]);
  });

  it("holds an unsafe name in a flat download, and a hand-in that is only text", async () => {
    const download = await fromZip({
      "a_1_10_hw.zip": zip(WORK),
      "b_2_11_../../Queue.ts": QUEUE,
      "c_3_text.html": "",
    });
    expect(await outcomesOf(download)).toEqual(["1 ready", "2 held", "3 held"]);
    expect(held(await download.handIns[1].read()).reason).toMatch(/leads out/);
  });

  it("holds a submission that Gradescope lists but did not export", async () => {
    const { handIns } = await fromZip({
      "submission_metadata.yml": METADATA,
      ...under("submission_9002/", WORK),
    });
    expect(held(await handIns[0].read()).reason).toMatch(
      /submission_9001 is listed in submission_metadata.yml/,
    );
  });

  it.skipIf(process.platform === "win32")(
    "does not follow a link to another student (links need privileges on Windows)",
    async () => {
      const folder = scratch({ ...under("a/", WORK), "b/README.md": "" });
      symlinkSync("../a/src", path.join(folder, "b/src"));
      symlinkSync("a", path.join(folder, "c"));
      expect(await outcomesOf(await readClass(folder, material))).toEqual(["a ready", "b held", "c held"]);
    },
  );

  it("does not merge students whose names only look like an LMS's", async () => {
    const dated = await fromZip({ "a_2026_10_05.zip": zip(WORK), "b_2026_10_05.zip": zip(WORK) });
    expect(idsIn(dated)).toEqual(["a_2026_10_05", "b_2026_10_05"]);
    const swapped = await fromZip({
      ...under("7-1 - A - Oct 5, 2026 914 PM/", WORK),
      ...under("7-2 - B - Oct 5, 2026 914 PM/", WORK),
    });
    expect(idsIn(swapped)).toEqual(["7-1", "7-2"]);
  });

  it.each<[string, Contents]>([
    ["a folder", under("student01/", CLEAN)],
    ["a wrapped folder", under("student01/hw/", CLEAN)],
    ["loose files", loose("student01/")],
    ["a zip", { "student01.zip": zip(CLEAN) }],
    ["a damaged zip", { "student01.zip": "" }],
    ["a folder in the download's own", under("download/student01/", CLEAN)],
  ])("takes a class of one, as %s", async (_, files) => {
    expect(idsIn(await fromZip(files))).toEqual(["student01"]);
  });

  it("leaves out an output folder that lies within", async () => {
    const folder = scratch({ ...under("a/", WORK), ...under("b/", WORK), "graded/grades.csv": "" });
    expect(idsIn(await readClass(folder, material, { leaveOut: path.join(folder, "graded") }))).toEqual([
      "a",
      "b",
    ]);
  });

  it.each<[Contents | Buffer, RegExp]>([
    [CLEAN, /is one submission, not a class/],
    [{ "notes.txt": "" }, /holds no submissions/],
    [zip(under("a/", WORK)).subarray(0, 200), /download.zip is damaged/],
  ])("refuses what is no class (%#)", async (files, message) => {
    await expect(fromZip(files)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
  });

  it("finds the id and the work behind any name in any LMS's pattern", async () => {
    const words = fc.array(fc.stringMatching(/^[a-zA-Zñé李'][a-zñ李.-]{0,6}$/u), {
      minLength: 1,
      maxLength: 3,
    });
    const file = fc.stringMatching(/^[a-z][a-z0-9 _()-]{0,12}\.zip$/);
    const work = zip(WORK);
    const property = fc.asyncProperty(words, fc.integer({ min: 100 }), file, async (name, id, fileName) => {
      for (const entry of [
        `${name.join("").toLowerCase()}_${id}_50001_${fileName}`,
        `${name.join(" ")}_${id}_assignsubmission_file_${fileName}`,
        `${name.join("_")}_${id}_attempt_2026-10-05-21-14-07_${fileName}`,
        `${id}-2002 - ${name.join(" - ")} - Oct 5, 2026 9:14 PM - ${fileName}`,
      ]) {
        expect(await outcomesOf(await fromZip({ [entry]: work }))).toEqual([`${id} ready`]);
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 30 });
  });
});
