import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { entry } from "./class.fixture.js";
import { csvText } from "./csv-text.js";
import { timedClass } from "./deadline.fixture.js";
import { unevenGroupWarnings } from "./deadline.js";

const due = (student, value) => ({ student, kind: "due", value, reason: "Agreed" });
const dismiss = (student, id) => ({ student, kind: "dismiss", value: `${id}@first`, reason: "Looked" });

describe("Moodle's worksheet", () => {
  const [MONDAY, WEDNESDAY] = ["Monday, 5 October 2026, 9:14 PM", "Wednesday, 7 October 2026, 9:14 PM"];
  const THURSDAY = "Thursday, 8 October 2026, 11:59 PM";
  const SUBMITTED = "Submitted for grading";
  const ENGLISH =
    "Identifier,Full name,Status,Due date,Grade,Maximum Grade,Last modified (submission),Last modified (grade)";
  const sheet = (rows, header = ENGLISH, word = "Participant ") =>
    `${header}\n${csvText(rows.map(([status, own, time], n) => [`${word}410${n}`, `Student ${n}`, status, own, "", "10.00", time, "n"]))}`.replace(
      /,n(?=\r?\n)/g,
      ",-",
    );
  const ROWS = [
    [`${SUBMITTED} - Extension granted until: ${THURSDAY} - -`, "", WEDNESDAY],
    [SUBMITTED, "Friday, 9 October 2026, 11:59 PM", WEDNESDAY],
    ["Draft (not submitted)", "", MONDAY],
    [`${SUBMITTED} - 1 day 21 hours late - Graded -  -`, "", WEDNESDAY],
  ];
  const students = (size) =>
    Array.from({ length: size }, (_, n) => entry(`410${n}`, { name: `Student ${n}` }));
  const typedTimes = `student,submitted\n${ROWS.map(([, , time], n) => `410${n},"${time}"`).join("\n")}`;
  const gradesIn = ({ text }) => parse(text, { columns: true }).map(({ Grade }) => Grade);

  it.each([{ times: sheet(ROWS) }, { roster: sheet(ROWS), times: typedTimes }])(
    "gives extensions, overrides and drafts, as the times or as the roster (%#)",
    async (files) => {
      const graded = await timedClass("moodle", students(4), files);
      expect(graded.outcomes).toEqual(["10", "10", "10 hand-in/draft", "8"]);
      expect(graded.said).not.toMatch(/draft/i);
      expect(gradesIn(await graded.exportTo("moodle", sheet(ROWS)))).toEqual(["10", "10", "", "8"]);
    },
  );

  it("is read with a row of notes under its header, and with a word processor's dashes", async () => {
    const times = sheet(ROWS).replace("\n", "\nnotes,,,,,,,\n").replaceAll(" -", " –");
    expect((await timedClass("moodle", students(4), { times })).outcomes).toEqual([
      "10",
      "10",
      "10 hand-in/draft",
      "8",
    ]);
  });

  it("lets a draft be exported once it is dismissed", async () => {
    const adjustments = [dismiss("4102", "hand-in/draft")];
    const graded = await timedClass("moodle", students(4), { times: sheet(ROWS), adjustments });
    expect(gradesIn(await graded.exportTo("moodle", sheet(ROWS)))[2]).toBe("10");
  });

  it("counts as the times over an older one as the roster", async () => {
    const [roster, times] = ["Draft (not submitted)", SUBMITTED].map((status) =>
      sheet([[status, "", MONDAY]]),
    );
    expect((await timedClass("moodle", students(1), { roster, times })).outcomes).toEqual(["10"]);
  });

  it("holds back what it contradicts when only export sees it", async () => {
    const graded = await timedClass("moodle", students(4), { times: typedTimes });
    expect(graded.said).toMatch(/includes drafts and has no extensions/);
    const filled = await graded.exportTo("moodle", sheet(ROWS));
    expect(gradesIn(filled)).toEqual(["", "", "", "8"]);
    expect(filled.said).toMatch(/a later deadline.*--times: 4100 .* and 4101 .*\n.*a draft.*: 4102/);
    expect(gradesIn(await graded.exportTo("moodle", sheet(ROWS), true))).toEqual(["8", "8", "10", "8"]);
  });

  it("tells export of work that was changed after the download", async () => {
    const [before, after] = [MONDAY, WEDNESDAY].map((time) => sheet([[SUBMITTED, "", time]]));
    const graded = await timedClass("moodle", students(1), { times: before });
    expect((await graded.exportTo("moodle", before)).said).toBe("");
    expect((await graded.exportTo("moodle", after)).said).toMatch(/later hand-in time.*: 4100/);
  });

  it("holds a penalty, and only a penalty, where the deadline cannot be read", async () => {
    const times = sheet([
      [`${SUBMITTED} - Extension granted until: 08/10/2026, 23:59`, "", WEDNESDAY],
      [SUBMITTED, "next week", WEDNESDAY],
      [SUBMITTED, "next week", MONDAY],
    ]);
    const held = "8 lateness/unread-deadline";
    expect((await timedClass("moodle", students(3), { times })).outcomes).toEqual([held, held, "10"]);
  });

  it("is read in German", async () => {
    const header =
      "ID,Vollständiger Name,Status,Fälligkeitsdatum,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)";
    const [late, until] = ["Mittwoch, 7. Oktober 2026, 21:14", "Donnerstag, 8. Oktober 2026, 23:59"];
    const rows = [
      [`Zur Bewertung abgegeben - Erweiterung der Abgabe möglich bis: ${until} - -`, "", late],
      ["Zur Bewertung abgegeben", until, late],
      ["Entwurf (nicht abgegeben)", "", late],
    ];
    const graded = await timedClass("moodle", students(3), { times: sheet(rows, header, "Teilnehmer/in") });
    expect(graded.outcomes).toEqual(["10", "10", "8 hand-in/draft"]);
  });

  it.each([
    [" - -", "10"],
    ["", "8 lateness/unread-deadline"],
  ])("in an unknown language is read, held or warned of (%j)", async (end, extended) => {
    const header = "Kennung,Navn,Tilstand,Frist,Karakter,Maks,Endret (levering),Endret (karakter)";
    const [late, until] = ["onsdag, 7. oktober 2026, 21:14", "torsdag, 8. oktober 2026, 23:59"];
    const rows = [
      [`Levert - Utsatt til: ${until}${end}`, "", late],
      ["Levert", until, late],
      ["Levert", "", late],
    ];
    const graded = await timedClass("moodle", students(3), { times: sheet(rows, header, "Deltaker ") });
    expect(graded.outcomes).toEqual([extended, "8 lateness/unread-deadline", "8"]);
    expect(graded.said).toMatch(/Drafts cannot be told from submitted work for 3 students/);
  });

  it("extends a group's work by any member's date, on the policy's clock", async () => {
    const team = students(2).map((each) => ({ ...each, group: "Team A", work: "77" }));
    const times = sheet([
      [SUBMITTED, "Wednesday, 7 October 2026, 9:14 PM", WEDNESDAY],
      [SUBMITTED, "", WEDNESDAY],
    ]);
    const policy = { timeZone: "America/New_York" };
    expect((await timedClass("moodle", team, { times, policy })).outcomes).toEqual(["10", "10"]);
  });
});

describe("Canvas's late flag", () => {
  const students = [false, true, false, true].map((markedLate, n) => entry(`100${n}`, { markedLate }));
  const times =
    "student,submitted\n1000,2026-10-07 21:14\n1001,2026-10-05 21:14\n1002,2026-10-05 21:14\n1003,2026-10-07 21:14";

  it("shows that work without it is on time, with no times file", async () => {
    const { results, said } = await timedClass("canvas", students);
    expect(results.map(({ lateness }) => lateness.status)).toEqual([
      "on-time",
      "unknown",
      "on-time",
      "unknown",
    ]);
    expect(said).toMatch(/unknown for 2 students/);
  });

  it("is reviewed where it disagrees with the policy", async () => {
    const { outcomes, results, said } = await timedClass("canvas", students, { times });
    expect(outcomes).toEqual(["10 lateness/earlier-in-lms", "10 lateness/later-in-lms", "10", "8"]);
    expect(results[0].review[0]).toMatch(/on time.*2 days late, which would cost 2 points/);
    expect(said).toMatch(/ignoreLmsDeadlines/);
  });

  it("needs no review where an extension or the grace explains it", async () => {
    const policy = {
      deadline: "2026-10-05 21:00",
      graceMinutes: 15,
      extensions: { 1003: "2026-10-08 12:00" },
    };
    const adjustments = [due("1000", "2026-10-08T12:00:00Z")];
    const { outcomes } = await timedClass("canvas", students, { times, policy, adjustments });
    expect(outcomes).toEqual(["10", "10", "10", "10"]);
  });

  it("can be ignored", async () => {
    const { outcomes } = await timedClass("canvas", students, {
      times,
      policy: { ignoreLmsDeadlines: true },
    });
    expect(outcomes).toEqual(["8", "10", "10", "8"]);
  });
});

describe("Gradescope's lateness", () => {
  const students = [0, 1, 2].map((n) => entry(`S${n}`, { submitted: "2026-10-07T21:14:07.120Z" }));

  it("is compared with the policy's", async () => {
    const rows = ["00:00:00", "21:15:07", "45:15:07"].map(
      (late, n) => `S${n},2026-10-07 14:14:07 -0700,${late}`,
    );
    const times = ["SID,Submission Time,Lateness (H:M:S)", ...rows].join("\n");
    const { outcomes, said } = await timedClass("gradescope", students, { times });
    expect(outcomes).toEqual(["10 lateness/earlier-in-lms", "9 lateness/earlier-in-lms", "8"]);
    expect(said).not.toMatch(/its own hand-in time/);
  });

  it("is asked for once, if anyone is late", async () => {
    const { outcomes, said } = await timedClass("gradescope", students);
    expect([outcomes, said]).toEqual([["8", "8", "8"], expect.stringMatching(/has no extensions.*--times/)]);
    expect(
      (await timedClass("gradescope", students, { policy: { deadline: "2026-10-08 12:00" } })).said,
    ).toBe("");
  });
});

describe("a deadline of one's own", () => {
  const submitted = "2026-10-09T10:00:00Z";

  it("gives way to a later one of the class", async () => {
    const students = [entry("a", { submitted }), entry("b", { submitted })];
    const policy = { deadline: "2026-10-10 23:59", extensions: { a: "2026-10-07 23:59" } };
    const adjustments = [due("b", "2026-10-07T23:59:00Z")];
    expect((await timedClass("folders", students, { policy, adjustments })).outcomes).toEqual(["10", "10"]);
  });

  const team = ["a", "b"].map((id) => entry(id, { submitted, group: "Team A", work: "a" }));

  it("in the policy counts for the whole group", async () => {
    const { outcomes, said } = await timedClass("folders", team, {
      policy: { extensions: { a: submitted } },
    });
    expect([outcomes, said]).toEqual([
      ["10", "10"],
      expect.stringMatching(/extension of a counts for b too/),
    ]);
  });

  it("from adjust is warned of until the whole group has it", async () => {
    const warnings = async (...ids) => {
      const { results } = await timedClass("folders", team, {
        adjustments: ids.map((id) => due(id, submitted)),
      });
      return unevenGroupWarnings(results);
    };
    expect(await warnings("a")).toEqual([expect.stringMatching(/later for b\. .*"Team A" --due/)]);
    expect(await warnings("a", "b")).toEqual([]);
  });
});
