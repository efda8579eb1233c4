import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { appendAdjustments, readAdjustments } from "./adjustments-file.js";
import { entry, record } from "./class.fixture.js";
import { OutFolder } from "./out-folder.js";

const HEADER = "student,kind,criterion,value,reason\n";
const entries = [
  entry("00123", { name: "Placeholder Núñez" }),
  entry("student02", { name: "Same Name", group: "Team A" }),
  entry("student03", { name: "Same Name", group: "Team A" }),
];
const folderWith = (text: string) => new OutFolder(scratch({ "adjustments.csv": text }));
const read = (out: OutFolder) => readAdjustments(out, record({ entries }));

describe("the adjustments file", () => {
  it("is read as a spreadsheet saves it", async () => {
    const { byStudent } = await read(
      folderWith(
        "\ufeffReason;Student;Kind;Criterion;Value\r\n'=fair;123;Points;;−1,5\r\n;;;;\r\nRead;Team A;mark;Style;0\r\n",
      ),
    );
    expect([...byStudent.values()].flat()).toEqual([
      { student: "00123", kind: "points", value: -1.5, reason: "=fair" },
      { student: "student02", kind: "mark", criterion: "style", value: 0, reason: "Read" },
      { student: "student03", kind: "mark", criterion: "style", value: 0, reason: "Read" },
    ]);
  });

  it("counts the last mark, and equal points for one reason once", async () => {
    const rows = ["mark,style,1,a", "points,,+2,a", "mark,style,2,b", "points,,2,a", "points,,2,b"];
    const { byStudent } = await read(folderWith(HEADER + rows.map((row) => `student02,${row}`).join("\n")));
    expect(
      byStudent.get("student02")?.map(({ kind, value, reason }) => `${kind} ${value} ${reason}`),
    ).toEqual(["mark 2 b", "points 2 a", "points 2 b"]);
  });

  it("warns of a row for nobody", async () => {
    const { byStudent, warnings } = await read(folderWith(`${HEADER}student09,points,,1,Left`));
    expect([byStudent.size, warnings]).toEqual([0, [expect.stringMatching(/^Line 2 .* not applied/)]]);
  });

  it.each([
    ["student02,points,,2,", /line 2: the reason is blank/],
    ["student02,points,,two,Why", /"two" is not a number/],
    ['student02,points,,"1,234",Why', /"1,234" is not a number/],
    ["student02,point,,2,Why", /Did you mean "points"/],
    ["student02,points,take,2,Why", /only a mark has a criterion/],
    ["student02,mark,take,2,Why", /"take" is not a manual criterion/],
    ["student02,mark,style,3,Why", /from 0 to 2/],
    ["student02,mark,style,,Why", /"" is not a number/],
    ["student02,due,,2026-10-07 10:00,Why", /has no time zone/],
    ["Same Name,points,,2,Why", /could be student02 or student03/],
  ])("refuses %s", (row, why) => expect(read(folderWith(HEADER + row))).rejects.toThrow(why));

  it("grows in its own layout, and reads back what was added", async () => {
    const out = folderWith("By;student;kind;criterion;value;reason\nTA 1;123;points;;1;First");
    const added = {
      student: "student02",
      kind: "points",
      value: -0.5,
      reason: '-"Quoted"; and\nlong',
    } as const;
    await out.locked(() => appendAdjustments(out, [added]), expect.unreachable);
    expect(readFileSync(out.pathOf("adjustments.csv"), "utf8")).toContain(
      "TA 1;123;points;;1;First\n;student02;points;;-0,5;\"'-",
    );
    expect((await read(out)).byStudent.get("student02")).toEqual([added]);
  });
});
