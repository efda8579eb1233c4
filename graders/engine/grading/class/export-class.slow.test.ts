import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { downloadOf, ReturnedClass, source } from "./returning.fixture.js";

const PAGE = "_assignsubmission_file_/feedback.html";

async function classOf(files: Record<string, string>, roster?: string) {
  const graded = new ReturnedClass();
  return Object.assign(graded, await graded.grade(downloadOf(files), { roster }));
}

describe("Moodle's zip", () => {
  it("has a folder in the form that every version takes, for each page that is final", async () => {
    const graded = await classOf({
      "Student One_4101_assignsubmission_file/": source(4),
      "s_02 Núñez_4102_assignsubmission_file_Queue.ts": source(3),
      "Student Three_4103_assignsubmission_file_/": source(3, "unmarked"),
      "Default group_assignsubmission_file/": source(1),
    });
    const { pages, said } = await graded.exportTo("moodle", { zip: true });
    expect(pages).toEqual({
      [`Student One_4101${PAGE}`]: graded.read("feedback/4101.html"),
      [`s 02 Núñez_4102${PAGE}`]: graded.read("feedback/4102.html"),
    });
    expect(said).toMatch(/A mark is pending.*: 4103.*\n.*cannot reach the default group/);
    expect((await graded.exportTo("moodle", { zip: true, includePending: true })).pages).toHaveProperty([
      `Student Three_4103${PAGE}`,
    ]);
  });

  it("gives a group one page that has nothing of one member's", async () => {
    const roster = "id,name,group\n77,Student One,Team A\n78,Student Two,Team A\n";
    const graded = await classOf({ "Team A_77_assignsubmission_file/": source(4) }, roster);
    const exported = async () => (await graded.exportTo("moodle", { zip: true })).pages[`Team A_77${PAGE}`];
    await graded.adjust("Team A", { value: "-1", reason: "Wrong format" });
    expect(await exported()).toMatch(/Team A.*Score: 9 \/ 10.*Wrong format/s);
    await graded.adjust("78", { value: "-2", reason: "Was ill" });
    expect(await exported()).toMatch(/Score: 10 \/ 10.*Your own grade is in the gradebook/s);
    expect(await exported()).not.toMatch(/Was ill|Student (One|Two)/);
    expect((await graded.exportTo("moodle", { zip: true })).said).toMatch(/only if its preview.*: Team A/);
    await graded.mark("78", 0);
    await expect(exported()).rejects.toThrow(/members' results differ/);
  });

  it("keeps a student's folder when staff add a fixed copy", async () => {
    const graded = await classOf({
      "Student One_4101_assignsubmission_file_work.rar": "Rar!",
      "Student Two_4102_assignsubmission_file/": source(1),
    });
    await graded.grade(downloadOf({ "4101/": source(4, "fixed") }), { add: true });
    expect((await graded.exportTo("moodle", { zip: true })).pages[`Student One_4101${PAGE}`]).toContain(
      "fixed",
    );
  });

  it("says how to get what the class lacks", async () => {
    const graded = await classOf({ "Student One_4101_assignsubmission_file/": source(4) });
    await expect(graded.exportTo("brightspace", { zip: true })).rejects.toThrow(
      /not graded from a Brightspace download/,
    );
    await expect(graded.exportTo("canvas", { zip: true })).rejects.toThrow(/takes no zip.*canvas push/);
    await graded.batch(
      { ...graded.record, entries: graded.record.entries.map((entry) => ({ ...entry, origins: undefined })) },
      {},
    );
    await expect(graded.exportTo("moodle", { zip: true })).rejects.toThrow(
      /earlier Shipshape.*Run "shipshape batch" again/,
    );
  });
});

describe("Moodle's worksheet", () => {
  const worksheet = (...comments: string[]) =>
    [
      "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments",
      ...comments.map((comment, n) => `Participant 410${n},Student ${"ABC"[n]},,10.00,-,${comment}`),
    ].join("\n");
  const commentsIn = (text: string) => parse(text, { columns: true }).map((row) => row["Feedback comments"]);
  const files = { "Student A_4100_assignsubmission_file/": source(3) };

  it("gets a summary in HTML, which the next export replaces", async () => {
    const graded = await classOf(files);
    await graded.adjust("4100", { reason: 'Año, "<b>" & more' });
    const { text } = await graded.exportTo("moodle", { gradebook: worksheet("", "", "Come and see me") });
    const [summary, ...others] = commentsIn(text);
    expect(summary).toMatch(
      /^Automatic feedback\.<br>Score: 9 \/ 10.*<br>Taking: 6 \/ 8<br>.*A&#241;o, "&lt;b&gt;" &amp; more/,
    );
    expect(others).toEqual([""]);
    const stripped = `"${summary.replaceAll("<br>", "").replaceAll('"', '""')}"`;
    expect(commentsIn((await graded.exportTo("moodle", { gradebook: worksheet(stripped) })).text)).toEqual([
      summary,
    ]);
  });

  it("leaves staff's comments alone unless it is told to add to them", async () => {
    const graded = await classOf(files);
    const gradebook = worksheet("=Très bien");
    const { text, said } = await graded.exportTo("moodle", { gradebook });
    expect([commentsIn(text), said]).toEqual([
      [undefined],
      expect.stringMatching(/No summaries.*--comments.*: 4100/),
    ]);
    const added = await graded.exportTo("moodle", { gradebook, comments: true });
    expect(commentsIn(added.text)[0]).toMatch(/^&#61;Tr&#232;s bien<br><br>Automatic feedback/);
    expect(
      (await graded.exportTo("moodle", { gradebook: worksheet(""), comments: false })).text,
    ).not.toContain("Feedback");
  });

  it("is refused if it is another assignment's, though the names fit", async () => {
    const gradebook = worksheet("").replace("4100", "5100");
    await expect((await classOf(files)).exportTo("moodle", { gradebook })).rejects.toThrow(
      /No row.*participant ids of its own/,
    );
  });
});

describe("Brightspace", () => {
  const files = {
    "1001-2002 - Student One - Oct 4, 2026 914 PM/": source(1),
    "1001-2002 - Student One - Oct 5, 2026 914 PM/": source(4),
    "1002-2002 - Student Two - Oct 5, 2026 9_14 AM - Queue.ts": source(3),
  };
  const heading = "Queue lab Points Grade <Numeric MaxPoints:20 Weight:5>";

  it("gets one folder for each student, named as the latest upload is", async () => {
    const graded = await classOf(files);
    expect((await graded.exportTo("brightspace", { zip: true })).pages).toEqual({
      "1001-2002 - Student One - Oct 5, 2026 914 PM/feedback.html": graded.read("feedback/1001.html"),
      "1002-2002 - Student Two - Oct 5, 2026 9_14 AM/feedback.html": graded.read("feedback/1002.html"),
    });
  });

  it("gets the keys and our column, for the rows with a grade", async () => {
    const gradebook = [
      `OrgDefinedId,Username,Last Name,First Name,Email,Quiz Points Grade <Numeric MaxPoints:5>,${heading},Queue lab Weighted Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator`,
      ...[
        "#1002,#student01,One,Student,a@example.org,4,,,#",
        "#1001,#student02,Two,Student,,4,3,,#",
        "#1003,#student03,Three,Student,,4,,,#",
        "",
      ],
    ].join("\r\n");
    const graded = await classOf(files);
    const { text, said } = await graded.exportTo("brightspace", { gradebook });
    expect(text).toBe(
      `OrgDefinedId,Username,${heading},End-of-Line Indicator\r\n#1002,#student01,20,#\r\n#1001,#student02,16,#\r\n`,
    );
    expect(said).toMatch(/in Brightspace already: 1001 \(Student Two\) from 3 to 16/);
    for (const column of ["quiz", "Quiz Points Grade", "Quiz Points Grade <Numeric MaxPoints:5>"])
      expect((await graded.exportTo("brightspace", { gradebook, column })).text).toContain("#student01,5,#");
    await expect(
      graded.exportTo("brightspace", { gradebook: gradebook.replace("Queue lab P", "Essay P") }),
    ).rejects.toThrow(/no column "Queue lab"/);
  });

  it("never takes the download's number for an OrgDefinedId", async () => {
    const gradebook = `OrgDefinedId,${heading},End-of-Line Indicator\n#1001,,#\n#S1,,#\n`;
    await expect((await classOf(files)).exportTo("brightspace", { gradebook })).rejects.toThrow(
      /with first and last names/,
    );
    const listed = await classOf(files, "id,name\nS1,Student One\n");
    expect((await listed.exportTo("brightspace", { gradebook })).text).toMatch(/Indicator\n#S1,20,#\n$/);
  });
});

describe("Blackboard's gradebook", () => {
  const files = {
    "Lab_student01_attempt_2026-10-05-21-14-07_Queue.ts": source(3),
    "Lab_student02_attempt_2026-10-05-21-14-07_Queue.ts": source(4),
  };
  const heading = "Queue [lab] [Total Pts: 1,000 Score] |3001";
  const quoted = (...rows: string[][]) => rows.map((cells) => `"${cells.join('","')}"\n`).join("");
  const comments = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"];

  it("gets the grade, and feedback that explains the lost points below staff's own", async () => {
    const gradebook = quoted(
      ["Last Name", "First Name", "Username", "Student ID", heading, ...comments],
      ["One", "Student", "student01", "1", "Needs Grading", "Note", "HTML", "<p>Well done</p>", "HTML"],
      ["Two", "Student", "student02", "2", "Exempt", "", "", "", ""],
      ["Three", "Student", "student03", "3", "", "", "", "", ""],
    );
    const { text, said } = await (await classOf(files)).exportTo("blackboard", { gradebook });
    const feedback = expect.stringMatching(
      /^<p>Well done<\/p><br><br>Automatic feedback.*Score: 8 \/ 10.*costs 2 points.*test 4/,
    );
    expect(parse(text)).toEqual([
      ["Username", heading, ...comments],
      ["student01", "800", "Note", "HTML", feedback, "SMART_TEXT"],
    ]);
    expect(text).toMatch(/^("[^"]*"[,\n])+$/);
    expect(said).toMatch(/Exempt in Blackboard: student02/);
    expect(said).not.toMatch(/replaces/);
  });

  it("gives feedback to the download's user name, though the gradebook has another first name", async () => {
    const graded = await classOf(files, "username,name\nstudent01,Student One\nstudent02,Student Two\n");
    const gradebook = quoted(
      [...comments, "Username", "First Name", "Last Name", heading],
      ["", "", "", "", "student01", "Nickname", "One", ""],
    );
    expect((await graded.exportTo("blackboard", { gradebook })).text).toContain("Score: 8 / 10");
  });

  it("loses other columns with their comments, and says how to get a column for feedback", async () => {
    const gradebook = quoted(
      ["Username", heading, "Quiz [Total Pts: 5 Score] |3002", ...comments],
      ["student02", "", "4", "", "", "Good quiz", ""],
    );
    const { text, said } = await (await classOf(files)).exportTo("blackboard", { gradebook });
    expect(text).toBe(quoted(["Username", heading], ["student02", "1000"]));
    expect(said).toMatch(/no column "Feedback to Learner"/);
  });

  it.each([
    ["Essay [Total Pts: 10 Score] |3001", /no column "Queue lab"/],
    ["Queue lab [Total Pts: 10 Score]", /lost its number/],
    ["Queue lab [Total Pts: up to 10 Score] |3001", /is calculated/],
    ["Queue lab [Total Pts: 10 Letter] |3001", /does not show points/],
    ["Queue lab", /cannot be Blackboard's gradebook/],
  ])("is refused with the column %s", async (column, message) => {
    const gradebook = quoted(["Username", column], ["student01", ""]);
    await expect((await classOf(files)).exportTo("blackboard", { gradebook })).rejects.toThrow(message);
  });
});
