import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { saved } from "./intake.fixture.js";
import { readRoster } from "./roster.js";

function rosterOf(content: string | Buffer) {
  return readRoster(saved("roster.csv", content)).then(({ members }) => members);
}

const FROM_EXCEL =
  "Class list;;\r\n;;\r\nID;Name;Group\r\n00123;Núñez, Placeholder;A\r\n;;\r\n124;Student Two;\r\n";

it.each(["UTF-8", "UTF-16LE", "Windows-1252"])(
  "keeps the ids and names of a roster from Excel in %s",
  async (encoding) => {
    expect(await rosterOf(iconv.encode(FROM_EXCEL, encoding, { addBOM: true }))).toEqual([
      { id: "00123", name: "Núñez, Placeholder", otherIds: [], group: "A" },
      { id: "124", name: "Student Two", otherIds: [] },
    ]);
  },
);

it.each([
  [
    "a Canvas gradebook",
    'Student,ID,SIS User ID,SIS Login ID,Section,Lab (3)\n,,,,,Manual Posting\n    Points Possible,,,,,10\n"One, Student",1001,S1,student01,A,\n"One, Student",1001,S1,student01,B,',
    { id: "1001", name: "One, Student", otherIds: ["S1", "student01"] },
  ],
  [
    "a Moodle worksheet",
    "Identifier,Full name,Email address,Group,Grade\nParticipant 4101,Student One,student01@example.org,-,",
    { id: "4101", name: "Student One", otherIds: ["student01@example.org"] },
  ],
  [
    "grades.csv",
    "student,name,status\nstudent01,Student One,graded",
    { id: "student01", name: "Student One", otherIds: [] },
  ],
  [
    "logins and split names",
    "Last Name,first_name,E-mail,Username,Team\nOne,Student,,student01,7",
    { id: "student01", name: "Student One", otherIds: [], group: "7" },
  ],
  ["one column", "student\nstudent01", { id: "student01", otherIds: [] }],
])("reads %s", async (_, text, member) => {
  expect(await rosterOf(text)).toEqual([member]);
});

it.each([
  ["1001,Student One", /needs a header row with a column "id"/],
  ["id,name", /lists nobody/],
  ["id,name\n1,A\n,B", /line 3: "B" has no id/],
  ["id,name\n1,A\n\n1,B", /lines 2 and 4: the id 1 appears twice/],
  ["id,name\n1.23457E+11,A", /line 2: a spreadsheet has rounded the id/],
])("refuses %j", async (text, message) => {
  await expect(rosterOf(text)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});
