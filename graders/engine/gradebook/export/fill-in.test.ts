import path from "node:path";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { scratch } from "../../../tests/support/shipshape.js";
import type { Entry } from "../class-record.js";
import { assignment, entry } from "../class.fixture.js";
import { fillInGradebook, type FillRequest } from "./fill-in.js";
import type { Grade } from "./grade.js";

function grade(id: string, score: number | null, details: Partial<Entry> = {}): Grade {
  const withheld = score === null ? "Missing" : undefined;
  return { entry: entry(id, details), score, maxScore: 10, isPenalised: false, withheld, cautions: [] };
}

async function fill(
  to: FillRequest["to"],
  content: string | Buffer,
  grades: Grade[],
  more = {},
  format: "folders" | typeof to = to,
) {
  const gradebook = path.join(scratch({ "lms.csv": content }), "lms.csv");
  const filled = await fillInGradebook(
    grades,
    { assignment, format },
    { to, gradebook, scale: true, ...more },
  );
  return { ...filled, text: filled.content.toString(), said: filled.warnings.join("\n") };
}

describe("Canvas's gradebook", () => {
  const head =
    "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Quiz (3000),Queue lab (3001),Current Score\r\n" +
    ",,,,,,Manual Posting,\r\n    Points Possible,,,,,5.00,10.00,(read only)\r\n";
  const rows = (...cells: string[]) =>
    cells
      .map(
        (cell, index) =>
          `"Núñez, Placeholder ${index}",100${index},S${index},login${index},"A\nB",4,${cell},80\r\n`,
      )
      .join("");

  const uploadHead =
    "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Queue lab (3001)\r\n" +
    ",,,,,Manual Posting\r\n    Points Possible,,,,,10.00\r\n";

  it("gets the grades, loses the other columns and the rows with no grade, and keeps every other byte", async () => {
    const grades = [
      grade("1000", 7.5),
      grade("1001", 0),
      grade("1002", 9),
      grade("1003", null),
      grade("77", 5),
    ];
    const { text, said, summary } = await fill("canvas", head + rows("", '"3"', "EX", "", ""), grades);
    expect(text).toBe(uploadHead + rows("7.5", '"0"', "EX").replace(/,4,(.*),80/g, ",$1"));
    expect(summary).toBe('2 grades in the column "Queue lab (3001)"');
    expect(said).toMatch(
      /Excused in Canvas: 1002\.\n.*Missing: 1003\.\n.*graded students: 1004 .*\n.*No row .*: 77\.\n2 rows/,
    );
  });

  it("matches the folders of another system by login or registry id before Canvas's id, and last by name", async () => {
    const gradebook =
      'Student,ID,SIS Login ID,Section,Queue lab\nA,1,2,,\nB,2,1,,\nC,3,student03@example.org,,\n"Four, Student",4,,,\n';
    const grades = [
      grade("1", 1),
      grade("2", 2),
      grade("student03", 3),
      grade("x", 4, { name: "Student Four" }),
    ];
    const { text, said } = await fill("canvas", gradebook, grades, {}, "folders");
    expect(text.match(/\d$/gm)).toEqual(["2", "1", "3", "4"]);
    expect(said).toMatch(/^The file gives no maximum.*\nMatched by name alone: x/);
  });

  it("does not take an address in another domain for the student's", async () => {
    const grades = [grade("student01", 4, { otherIds: ["student01@south.example.edu"] }), grade("3", 1)];
    const gradebook =
      "Student,ID,SIS Login ID,Section,Queue lab\nA,1,student01@north.example.edu,,\nC,3,,,\n";
    expect((await fill("canvas", gradebook, grades)).text).toBe(
      "Student,ID,SIS Login ID,Section,Queue lab\nC,3,,,1\n",
    );
  });

  it("never guesses between two rows of one name", async () => {
    const grades = [grade("x", 4, { name: "Same Name" }), grade("3", 1)];
    const { text } = await fill(
      "canvas",
      "Student,ID,Section,Queue lab\nSame Name,1,,\nSame Name,2,,\nC,3,,\n",
      grades,
    );
    expect(text).toBe("Student,ID,Section,Queue lab\nC,3,,1\n");
  });

  it("scales to the points possible, and never rounds up to full marks", async () => {
    const grades = [grade("1000", 7.5), grade("1001", 9.99)];
    const gradebook = head + rows("", "");
    const { text, said } = await fill("canvas", gradebook, grades, { column: "quiz" });
    expect(text.match(/[\d.]+(?=\r)/g)).toEqual(["5.00", "3.75", "4.99"]);
    expect(said).toMatch(/out of 10, and Canvas out of 5/);
    expect((await fill("canvas", gradebook, grades, { column: "3000", scale: false })).text).toContain(
      ",9.99\r",
    );
  });

  it.each([
    ["Student,ID,Section,Lab 1 (1),Lab 2 (2)\nA,1000,,,", /--column: "Lab 1 \(1\)" or "Lab 2 \(2\)"/],
    ["Student,ID,Section,Final Score\nA,1000,,", /no assignment's column/],
    ["Student,ID,Section,Final Grade Calculator (1)\nA,1000,,", /Rename the assignment/, "1"],
    [
      "Student,ID,Section,Queue lab reflection (3002)\nA,1000,,",
      /no column "Queue lab".*"Queue lab reflection/,
    ],
    ["Student,ID,Section,Essay (2990)\nA,1000,,14", /no column "Queue lab". Name one after --column: "Essay/],
    ["Student,ID,Section,Lab 10 (3001)\nA,1000,,", /no column "Lab 1"/, "Lab 1"],
    ["Student,ID,Section,Lab 11 (3001)\nA,1000,,", /no column "Lab 1.1"/, "Lab 1.1"],
    ["Student,ID,Section,Lab 1 (2)\nA,1000,,", /no column "Lab 1.2"/, "Lab 1.2"],
    ["Student,ID,Section,C++ (1)\nA,1000,,", /no column "C"/, "C"],
    ["Student,ID,Section,Queue (1),Queue lab (2)\nA,1000,,,", /several columns/],
    ["Student,ID,Section,Queue lab\nA,5,,", /No row of .* is one of the graded students/],
    ["Identifier,Grade\nParticipant 1000,", /cannot be Canvas's gradebook/],
  ])("refuses %j", (text, why, column = undefined) =>
    expect(fill("canvas", text, [grade("1000", 1)], { column })).rejects.toThrow(why),
  );

  it.each(["lab1", "Lab 1 (3002)", "lab 1 (3002)", "3002"])("finds the column by %j", async (column) => {
    const gradebook =
      '"Student",ID,Section,Notes,Lab 10 (3001),Lab 1 (3002),Override Score\nA,1000,,"a,\r\nb",1,,50\n';
    expect((await fill("canvas", gradebook, [grade("1000", 7)], { column })).text).toBe(
      '"Student",ID,Section,Lab 1 (3002)\nA,1000,,7\n',
    );
  });

  it("writes nothing over N/A", async () => {
    const { text, said, summary } = await fill("canvas", head + rows("N/A", ""), [
      grade("1000", 5),
      grade("1001", 6),
    ]);
    expect(text.match(/[^,]+(?=\r)/g)?.slice(-2)).toEqual(["N/A", "6"]);
    expect(summary).toMatch(/^1 grade /);
    expect(said).toMatch(/not assigned to them.*: 1000\./);
  });

  it("lists every grade that it replaces, however many, and none that stays", async () => {
    const before = ["7.50", "", ...Array.from({ length: 25 }, () => "3.00")];
    const grades = before.map((_, index) => grade(`100${index}`, 7.5));
    const { said } = await fill("canvas", head + rows(...before), grades);
    expect(said).toMatch(/replaces a grade that is in Canvas already: 1002 \(.*?\) from 3.00 to 7.5, /);
    expect(said.match(/ from /g)).toHaveLength(25);
  });
});

describe("Moodle's worksheet", () => {
  const sheet = (...cells: string[]) =>
    "Identifier,Full name,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments\n" +
    cells
      .map(
        (cell, index) =>
          `"Participant 410${index}",X,${cell},10.00,${index === 4 ? "No" : "Yes"},-,"Said, ""so"""`,
      )
      .join("\n");

  it("keeps the rows with no grade as they are, and tells of zeros, extra credit and locks", async () => {
    const grades = [7.5, null, 0, 12, 3].map((score, index) => grade(`410${index}`, score));
    const { text, said } = await fill("moodle", sheet("", "", "", "", "5.00"), grades);
    expect(text).toBe(sheet("7.5", "", "0", "10", "5.00").replace(/,(Feedback comments|"Said.*)/g, ""));
    expect(said).toMatch(
      /Missing: 4101\.\n.*grade of 0.*: 4102\.\n.*above the maximum.*: 4103\.\n.*Locked in Moodle: 4104\./,
    );
  });

  it.each(["windows-1252", "utf-16", "utf-16be"])(
    "keeps another language, its decimal comma and %s",
    async (encoding) => {
      const bytes = (cell: string) =>
        iconv.encode(
          `Identificador;Nombre completo;Calificación;Calificación máxima\r\nParticipante4101;Núñez;${cell};20,00\r\n`,
          encoding,
        );
      expect((await fill("moodle", bytes(""), [grade("4101", 7.25)])).content).toEqual(bytes("14,5"));
    },
  );

  it("gives a group's grade to its members, and not to the student who has the group's number", async () => {
    const worksheet = (cell: string) =>
      `Identifier,Group,Grade\nParticipant 1,Team A,${cell}\nParticipant 2,Team A,${cell}\nParticipant 77,Team B,\n`;
    const { text } = await fill("moodle", worksheet(""), [grade("77", 8, { name: "Team A" })]);
    expect(text).toBe(worksheet("8"));
  });

  it("loses the column of feedback in a language that is not known", async () => {
    const head = "Tunniste,Nimi,Tila,Arvosana,Maksimi,Muokattavissa,Muokattu (palautus),Muokattu (arviointi)";
    const row = (cell: string) => `Osallistuja 4101,X,Palautettu,${cell},10.00,Kyllä,-,-`;
    const { text } = await fill("moodle", `${head},Palaute\n${row("")},Hyvä\n`, [grade("4101", 7)]);
    expect(text).toBe(`${head}\n${row("7")}\n`);
  });

  it("warns of a second late penalty, and of a grade that it replaces", async () => {
    const { said } = await fill("moodle", sheet("3.00"), [{ ...grade("4100", 8), isPenalised: true }]);
    expect(said).toMatch(
      /If Moodle takes its own, export with --no-late-penalty.*\n.*4100 \(X\) from 3.00 to 8/,
    );
  });

  it("refuses a column that holds something else", () =>
    expect(fill("moodle", sheet(""), [grade("4100", 8)], { column: "Maximum Grade" })).rejects.toThrow(
      /reads no grades/,
    ));

  it("refuses a scale", async () => {
    const scale = "Identifier,Grade,Scale\nParticipant 1,,Pass";
    await expect(fill("moodle", scale, [grade("1", 1)])).rejects.toThrow(/graded on a scale/);
  });
});
