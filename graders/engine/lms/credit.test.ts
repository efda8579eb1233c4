// Who gets which work, time and grade, with each LMS's files as it writes them.
import { describe, expect, it } from "vitest";
import { classOf } from "./credit.fixture.js";

const lines = (...rows) => rows.join("\n");

describe("Moodle's groups", () => {
  const [MONDAY, WEDNESDAY] = ['"Monday, 5 October 2026, 9:14 PM"', '"Wednesday, 7 October 2026, 9:14 PM"'];
  const worksheet = ([a, b], grades = ["", "", ""]) =>
    lines(
      "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade)",
      `Participant 78,Student One,${a},${grades[0]},10.00,${MONDAY},-`,
      `Participant 79,Student Two,${a},${grades[1]},10.00,${MONDAY},-`,
      `Participant 77,Student Three,${b},${grades[2]},10.00,${WEDNESDAY},-`,
    );
  const download = (a, b) => ({
    [`${a}_77_assignsubmission_file/`]: 9,
    [`${b}_78_assignsubmission_file/`]: 2,
  });

  it.each([
    [
      ["Team A/B", "Lab 1: Team C"],
      ["Team AB", "Lab 1 Team C"],
    ],
    [
      ["One's team", "R&D <2>"],
      ["Ones team", "RD 2"],
    ],
    [
      ["Team 1/1", "Team 1.2"],
      ["Team 11", "Team 1.2"],
    ],
  ])("%j are found as %j, with or without a roster", async (groups, folders) => {
    for (const roster of [worksheet(groups), undefined]) {
      const { exportTo } = await classOf(download(...folders), { roster });
      expect((await exportTo("moodle", worksheet(groups), true)).text).toBe(worksheet(groups, [9, 9, 2]));
    }
  });

  it("never give a renamed group's work to the student who has its number", async () => {
    const sheet = worksheet(["Team A", "Team B"]);
    const { outcomes, rows } = await classOf(download("Old name", "Team B"), { roster: sheet });
    expect(outcomes).toEqual(["77: 2", "78: missing", "79: missing", "Old name_77: held"]);
    expect(rows[3].reasons).toMatch(/group that the roster does not have/);

    const { exportTo } = await classOf({ ...download("Team A", "Old name") });
    const withoutTeamA = sheet.replaceAll("Team A", "Team C").replace("Team B", "Team A");
    expect((await exportTo("moodle", withoutTeamA)).text).toBe(worksheet(["Team C", "Team A"], ["", "", 9]));
  });

  it("are not taken for students when the roster has no groups", async () => {
    const roster = lines("id,name", "77,Student Three", "78,Student One");
    const { outcomes } = await classOf(download("Team A", "Team B"), { roster });
    expect(outcomes).toEqual(["77: missing", "78: missing", "Team A_77: 9?", "Team B_78: 2?"]);
  });

  it("are held when two of them have one name in the download", async () => {
    const roster = worksheet(["Team 1/1", "Team 11"]);
    const { outcomes } = await classOf({ "Team 11_5_assignsubmission_file/": 9 }, { roster });
    expect(outcomes).toEqual(["5: held", "77: missing", "78: missing", "79: missing"]);
  });

  it("are flagged when only punctuation tells them apart", async () => {
    const roster = worksheet(["Team A/B", "Team AB"]);
    const { outcomes, rows } = await classOf({ "Team AB_5_assignsubmission_file/": 9 }, { roster });
    expect(outcomes).toEqual(["77: 9?", "78: 9?", "79: 9?"]);
    expect(rows[0].reasons).toMatch(/"Team A\/B" and "Team AB" were taken as one/);
  });

  it("are found in the older layout, which names a member, and as the default group", async () => {
    const older = {
      "Team A-Student One_78_assignsubmission_file_/": 9,
      "Default group_assignsubmission_file/": 2,
    };
    const { outcomes } = await classOf(older, { roster: worksheet(["Team A", "Default group"]) });
    expect(outcomes).toEqual(["77: 2", "78: 9", "79: 9"]);
  });

  it("have their members' time when there is no roster", async () => {
    const sheet = worksheet(["Team A", "Team B"]);
    for (const times of [sheet, sheet.replace(/.*Student Two.*\n/, "")]) {
      expect((await classOf(download("Team A", "Team B"), { times })).times).toEqual({
        77: "2026-10-05T21:14:00",
        78: "2026-10-07T21:14:00",
      });
    }
  });
});

describe("Moodle's worksheet", () => {
  const download = {
    "Student One_4101_assignsubmission_file/": 7,
    "Student Two_4102_assignsubmission_file/": 8,
  };

  it.each([
    [
      "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)",
      "Teilnehmer/in",
      "Ja",
      "Nein",
      "Mittwoch, 7. Oktober 2026, 21:14",
    ],
    [
      "Identificador,Nombre completo,Estado,Calificación,Calificación máxima,Se puede cambiar,Fecha de entrega,Fecha de calificación",
      "Participante",
      "Sí",
      "No",
      "miércoles, 7 de octubre de 2026, 21:14",
    ],
    [
      "Identifiant,Nom complet,Statut,Note,Note maximale,Modifiable,Dernière modification (travail remis),Dernière modification (note)",
      "Participant",
      "Oui",
      "Non",
      "mercredi 7 octobre 2026, 21:14",
    ],
    [
      "Kimlik,Tam adı,Durum,Not,En yüksek not,Not değiştirilebilir,Son düzenleme (gönderim),Son düzenleme (not)",
      "Katılımcı",
      "Evet",
      "Hayır",
      "Çarşamba, 7 Ekim 2026, 9:14 PM",
    ],
    [
      "識別子,フルネーム,ステータス,評点,最大評点,評点変更可,最終更新日時 (提出),最終更新日時 (評定)",
      "参加者",
      "はい",
      "いいえ",
      "2026年 10月 7日(水曜日) 21:14",
    ],
  ])(
    "is a roster, a times file and a gradebook under the headings %s",
    async (header, word, yes, no, time) => {
      const sheet = (grade) =>
        lines(
          header,
          `${word}4101,Student One,x,${grade},"10,00",${yes},"${time}",-`,
          `${word}4102,Student Two,x,,"10,00",${no},"${time}",-`,
          `${word}4103,Student Three,y,,"10,00",${yes},-,-`,
        );
      const { outcomes, rows, times, exportTo } = await classOf(download, {
        roster: sheet(""),
        times: sheet(""),
      });
      expect(outcomes).toEqual(["4101: 7", "4102: 8", "4103: missing"]);
      expect(rows[2].entry.name).toBe("Student Three");
      expect(times[4101]).toBe("2026-10-07T21:14:00");
      const { text, said } = await exportTo("moodle", sheet(""));
      expect(text).toBe(sheet("7"));
      expect(said).toMatch(/Locked in Moodle: 4102/);
    },
  );

  it.each([
    ["headings", "Dynodwr,Enw\nCyfranogwr4101,Student One"],
    ["times", "Identificador,Hora\nParticipante4101,-"],
    ["month", 'Identifier,Last modified (submission)\nParticipant 4101,"7 Hydref 2026, 21:14"'],
    ["afternoon", "Identifier,Last modified (submission)\nParticipant 4101,2026年10月7日 下午 9:14"],
  ])("must be downloaded in English if its %s cannot be read", async (_, times) => {
    await expect(classOf(download, { times })).rejects.toThrow(/download .*in English/);
  });

  it("matches an anonymous download in another language", async () => {
    const roster = lines("Identifier,Full name", "Participant 4101,Student One");
    expect((await classOf({ "Teilnehmerin_4101_assignsubmission_file/": 7 }, { roster })).outcomes).toEqual([
      "4101: 7",
    ]);
  });

  it("is not confused with another list that has a column of identifiers", async () => {
    const times = lines("identifier,submitted", "student02,2026-10-05 21:14");
    expect((await classOf({ "student02/": 1, "2/": 2 }, { times })).times).toEqual({
      2: undefined,
      student02: "2026-10-05T21:14:00",
    });
  });
});

describe("Canvas", () => {
  const gradebook = lines(
    "Student,ID,SIS User ID,SIS Login ID,Section,Queue lab (3001)",
    "    Points Possible,,,,,10",
    '"One, Student",1001,S1,student01,A,',
    '"Two, Student",1002,S2,student02,A,',
    '"Student, Test",1099,,0a1b2c,A,',
  );
  const groups = lines(
    "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id",
    '"One, Student",1001,1003,student01,A,Team A,11,',
    '"Three, Student",1003,S3,student03,A,Team B (pm),12,',
    '"Four, Student",1004,S4,student04,A,Team B (pm),12,',
  );

  it("asks for the groups when work is not named after its owner", async () => {
    const download = { "teama_1001_50001_Queue.ts": 9 };
    const { outcomes, rows } = await classOf(download, { roster: gradebook });
    expect(outcomes).toEqual(["1001: 9?", "1002: missing"]);
    for (const { reasons } of rows) expect(reasons).toMatch(/give the roster a "group" column/);
    expect((await (await classOf(download)).exportTo("canvas", gradebook)).said).toMatch(
      /If it is a group's.*: 1001/,
    );
  });

  it("has an export of groups that serves as a roster", async () => {
    const { outcomes } = await classOf({ "teambpm_1003_50002_Queue.ts": 9 }, { roster: groups });
    expect(outcomes).toEqual(["1001: missing", "1003: 9", "1004: 9"]);
  });

  it("flags a group's work that someone from another group handed in", async () => {
    const { outcomes } = await classOf({ "teambpm_1001_50002_Queue.ts": 9 }, { roster: groups });
    expect(outcomes).toEqual(["1001: missing", "1003: 9?", "1004: 9?"]);
  });

  it("has a test student, who is left out with a note", async () => {
    const download = { "onestudent_1001_50001_Queue.ts": 9, "studenttest_1099_50002_Queue.ts": 1 };
    const { outcomes, warnings, strays } = await classOf(download, { roster: gradebook });
    expect(outcomes).toEqual(["1001: 9", "1002: missing"]);
    expect(warnings).toMatch(/test student/);
    expect(strays).toEqual([
      { path: "studenttest_1099_50002_Queue.ts", reason: expect.stringMatching(/test student/) },
    ]);
    expect((await classOf({ "studenttest_1099_50002_Queue.ts": 1 })).outcomes).toEqual(["1099: 1"]);
  });

  it("has anonymous downloads, which no roster or gradebook fits", async () => {
    const download = { "anon_aB3xZ_50001_Queue.ts": 9, "LATE_anon_48213_50002_Queue.ts": 8 };
    const { outcomes, rows, exportTo } = await classOf(download, { roster: gradebook });
    expect(outcomes).toEqual(["1001: missing", "1002: missing", "anon_48213: 8?", "anon_aB3xZ: 9?"]);
    expect(rows[2].reasons).toMatch(/grading was anonymous.*download it again/);
    expect((await exportTo("canvas", gradebook)).said).toMatch(
      /grading was anonymous.*: anon_48213 and anon_aB3xZ/,
    );
    await expect((await classOf(download)).exportTo("canvas", gradebook)).rejects.toThrow(
      /grading was anonymous/,
    );
  });

  it("does not give a student the work of a namesake who is not on the roster", async () => {
    const download = { "onestudent_1001_50001_Queue.ts": 9, "onestudent_1002_50002_Queue.ts": 9 };
    const { outcomes } = await classOf(download, { roster: "id,name\nS1,Student One" });
    expect(outcomes).toEqual(["1001: 9?", "1002: 9?", "S1: missing"]);
  });
});

describe("Brightspace", () => {
  const folder = (id, name) => `${id}-2002 - ${name} - Oct 5, 2026 914 PM/`;
  const download = { [folder(1001, "Student One")]: 9, [folder(1002, "Student Two")]: 2 };

  it("has numbers that count only with the name, and ids that begin with #", async () => {
    const roster = lines(
      "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator",
      "#1002,#student01,One,Student,#",
      "#2000,#student02,Two,Student,#",
    );
    const { outcomes, rows } = await classOf(download, { roster });
    expect(outcomes).toEqual(["1001: 9", "2000: 2"]);
    expect(rows.map(({ entry }) => entry.otherIds)).toEqual([["1002", "student01"], ["student02"]]);
  });

  it("gives no grade to a student who has such a number in another system", async () => {
    const gradebook = lines(
      "Student,ID,SIS User ID,SIS Login ID,Section,Queue lab",
      "Student Nine,1001,1002,,A,",
      "Student Two,6,7,,A,",
    );
    const { text } = await (await classOf(download)).exportTo("canvas", gradebook);
    expect(text.split("\n").slice(1)).toEqual(["Student Two,6,7,,A,2"]);
  });
});

describe("Gradescope", () => {
  const submission = (number, fields) =>
    `submission_${number}:\n  :submitters:\n  - ${fields.join("\n    ")}\n  :created_at: 2026-10-0${number} 04:14:07.1 Z\n`;

  it.each([
    [
      "one SID",
      (n) => [`:name: Student ${n}`, ":sid: '0'", `:email: student0${n}@example.org`],
      ["student01@example.org: 9", "student02@example.org: 2"],
    ],
    ["one name and no ids", () => [":name: Student One"], ["submission_1: 9", "submission_2: 2"]],
  ])("keeps two students with %s apart", async (_, fieldsOf, expected) => {
    const metadata = [1, 2].map((n) => submission(n, fieldsOf(n))).join("");
    const { outcomes } = await classOf({
      "submission_metadata.yml": metadata,
      "submission_1/": 9,
      "submission_2/": 2,
    });
    expect(outcomes).toEqual(expected);
  });
});

describe("Classroom 50's scores", () => {
  const scores = lines(
    "username,first_name,last_name,email,section,score,max_score,datetime,submission_tag",
    "student01,Student,One,,,9,10,2026-10-07T09:30:00Z,submit/b",
    "student01,Student,One,,,5,10,2026-10-05T09:30:00Z,submit/a",
    "student02,Student,Two,,,2,10,2026-10-04T09:30:00Z,submit/c",
  );

  it.each([
    ["with", scores],
    ["without", undefined],
  ])("give each repository its newest time, %s a roster", async (_, roster) => {
    const download = { "ts101-queue-student01/": 9, "ts101-queue-student02/": 2 };
    const { times, warnings } = await classOf(download, { roster, times: scores });
    expect(Object.values(times)).toEqual(["2026-10-07T09:30:00Z", "2026-10-04T09:30:00Z"]);
    expect(warnings).toMatch(/commit date, which students can set/);
  });
});

describe("plain folders", () => {
  it("that are named after numbered groups are not those of the students with these numbers", async () => {
    const roster = lines("id,group", "1,Team 2", "2,Team 1");
    expect((await classOf({ "team-1/": 9, "team-2/": 2 }, { roster })).outcomes).toEqual(["1: 2", "2: 9"]);
    const { outcomes } = await classOf({ "1/": 9, "2/": 2 }, { roster: roster.replaceAll("Team ", "") });
    expect(outcomes).toEqual(["1: 9?", "2: 2?"]);
  });

  it("with one login in two domains are neither taken for the student who has that login", async () => {
    const download = { "student01@north.example.edu/": 9, "student01@south.example.edu/": 9 };
    const { rows } = await classOf(download, { roster: "id\nstudent01" });
    expect(rows.map(({ outcome }) => outcome)).toEqual(["missing", "9?", "9?"]);
  });
});

describe("a number that two systems give to different students", () => {
  it("does not credit anonymous work, where the roster has none of the other numbers", async () => {
    const work = Object.fromEntries(
      [71, 72, 73].map((id) => [`Participant_${id}_assignsubmission_file/`, id - 70]),
    );
    const { outcomes } = await classOf(work, { roster: lines("id,name", "71,Student One") });
    expect(outcomes).toEqual(["71: missing", "72: 2?", "73: 3?", "unmatched_71: 1?"]);
  });

  it("does not credit a Blackboard login to the student whose registry number it is", async () => {
    const roster = lines(
      "Last Name,First Name,Username,Student ID",
      "One,Student,101,104",
      "Two,Student,103,101",
    );
    const { rows } = await classOf({ "Lab_101_attempt_2026-10-05-21-14-07_Queue.ts": 9 }, { roster });
    expect(rows.filter(({ entry }) => entry.name).map(({ outcome }) => outcome)).toEqual([
      "missing",
      "missing",
    ]);
    expect(rows.find(({ score }) => score === 9).reasons).toMatch(/more than one student/);
  });

  it("does not give a group's grade to a namesake with another address", async () => {
    const roster = lines(
      "id,name,email,group",
      "106,Student One,student01@example.edu,Team A",
      "102,Student One,student02@example.edu,Team B",
    );
    const sheet = (grade) =>
      lines(
        "Identifier,Full name,Email address,Group,Grade,Maximum Grade",
        `Participant 102,Student One,student01@example.edu,Team A,${grade},10.00`,
        "Participant 106,Student One,student02@example.edu,Team B,,10.00",
      );
    const { exportTo } = await classOf({ "Team A_106_assignsubmission_file/": 9 }, { roster });
    expect((await exportTo("moodle", sheet(""), true)).text).toBe(sheet(9));
  });
});
