// Random classes with groups, drafts and deadlines from every source, around the night when Madrid's clocks go back.
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, it } from "vitest";
import { entry } from "./class.fixture.js";
import { timedClass } from "./deadline.fixture.js";
import { table } from "../lms/roster-rows.fixture.js";

const RUNS = { seed: 20261005, numRuns: 15 };
const ZONE = "Europe/Madrid";
const hour = fc.nat(120);
const maybeHour = fc.option(hour, { nil: undefined, freq: 2 });
const student = fc.record({
  team: fc.option(fc.constantFrom("Team A", "Team B"), { nil: undefined, freq: 2 }),
  submitted: hour,
  extension: maybeHour,
  granted: maybeHour,
  override: maybeHour,
  adjusted: maybeHour,
  isDraft: fc.nat(5).map((n) => n === 0),
  cell: fc.constantFrom("", "3.00", 'a, "b"', "two\r\nlines", "ñ;"),
  place: fc.nat(),
});
const classes = fc.record({
  deadline: fc.nat(48),
  graceMinutes: fc.constantFrom(0, 15),
  students: fc
    .array(student, { minLength: 2, maxLength: 5 })
    .map((students) =>
      students.map((each, n) => ({ ...each, id: `410${n}`, name: `Student ${"ABCDE"[n]}` })),
    ),
});

const at = (hours) => DateTime.fromISO("2026-10-23T00:59", { zone: ZONE, locale: "en" }).plus({ hours });
const written = (hours) => (hours === undefined ? "" : at(hours).toFormat("cccc, d LLLL yyyy, h:mm a"));
const shuffled = (students) => students.toSorted((a, b) => a.place - b.place).reverse();

const moodleRow = (s) => ({
  Identifier: `Participant ${s.id}`,
  "Full name": s.name,
  Status: `${s.isDraft ? "Draft (not submitted)" : "Submitted for grading"}${s.granted === undefined ? "" : ` - Extension granted until: ${written(s.granted)}`}`,
  "Due date": written(s.override),
  Group: s.team ?? "",
  Grade: s.cell === "3.00" ? s.cell : "",
  "Maximum Grade": "10.00",
  "Last modified (submission)": written(s.submitted),
  "Online text": s.cell,
  "Last modified (grade)": written(0),
  "Feedback comments": s.cell,
});
const canvasRow = (s) => ({
  Student: s.name,
  ID: `9${s.id}`,
  "SIS User ID": `S${s.id}`,
  Section: s.cell,
  Notes: s.cell,
  "Queue lab 2 (3002)": "4",
  "Queue lab (3001)": s.cell === "3.00" ? s.cell : "",
  "Override Score": "50",
});

function grade({ deadline, graceMinutes, students }, rows = students, isRosterOnly = false) {
  const having = (key) => rows.filter((s) => s[key] !== undefined);
  const extensions = Object.fromEntries(having("extension").map((s) => [s.name, at(s.extension).toISO()]));
  const entries = students.map(({ id, name, team }) =>
    entry(id, { name, otherIds: [`S${id}`], group: team, work: team ?? id }),
  );
  const worksheet = table(rows.map(moodleRow));
  return timedClass("moodle", entries, {
    policy: { deadline: at(deadline).toISO(), timeZone: ZONE, graceMinutes, extensions },
    roster: worksheet,
    times: isRosterOnly
      ? table(rows.map((s) => ({ student: s.id, submitted: written(s.submitted) })))
      : worksheet,
    adjustments: having("adjusted").map((s) => ({
      student: s.id,
      kind: "due",
      value: at(s.adjusted).toISO(),
      reason: "Agreed",
    })),
  });
}

it("gives the same results in any order of rows, from the times file or the roster", () =>
  fc.assert(
    fc.asyncProperty(classes, fc.boolean(), async (given, isRosterOnly) => {
      const other = await grade(given, shuffled(given.students), isRosterOnly);
      expect(other.results).toEqual((await grade(given)).results);
    }),
    RUNS,
  ));

it.each(["deadline", "extension", "granted", "override", "adjusted"])(
  "never lowers a score when %s moves later",
  (key) =>
    fc.assert(
      fc.asyncProperty(classes, fc.integer({ min: 1, max: 72 }), async (given, hours) => {
        const moved = (owner) => (owner[key] === undefined ? owner : { ...owner, [key]: owner[key] + hours });
        const later = { ...moved(given), students: given.students.map(moved) };
        const [before, after] = [await grade(given), await grade(later)];
        before.results.forEach(({ score }, n) =>
          expect(after.results[n].score).toBeGreaterThanOrEqual(score),
        );
      }),
      RUNS,
    ),
);

it("gives nobody less than the class's deadline alone, and a group one score unless a member is adjusted", () =>
  fc.assert(
    fc.asyncProperty(classes, async (given) => {
      const none = { extension: undefined, granted: undefined, override: undefined, adjusted: undefined };
      const plain = await grade({ ...given, students: given.students.map((s) => ({ ...s, ...none })) });
      const { results } = await grade(given);
      plain.results.forEach(({ score }, n) => expect(results[n].score).toBeGreaterThanOrEqual(score));
      const members = results.filter(
        (_, n) => given.students[n].team === "Team A" && given.students[n].adjusted === undefined,
      );
      expect(new Set(members.map(({ score }) => score)).size).toBeLessThan(2);
    }),
    RUNS,
  ));

it.each([
  ["moodle", moodleRow, "Grade", ["Feedback comments"]],
  ["canvas", canvasRow, "Queue lab (3001)", ["Notes", "Queue lab 2 (3002)", "Override Score"]],
])(
  "exports to %s each final grade in its owner's row, in any order, and changes no other cell",
  (to, rowOf, column, dropped) =>
    fc.assert(
      fc.asyncProperty(classes, async (given) => {
        const { results, exportTo } = await grade(given);
        const rows = shuffled(given.students);
        const expected = rows.flatMap((s) => {
          const { status, score } = results.find(({ student }) => student === s.id);
          const kept = Object.fromEntries(Object.entries(rowOf(s)).filter(([key]) => !dropped.includes(key)));
          if (status === "graded") return { ...kept, [column]: String(score) };
          return to === "canvas" ? [] : kept;
        });
        const { text } = await exportTo(to, table(rows.map(rowOf)));
        expect(parse(text, { columns: true })).toEqual(expected);
      }),
      RUNS,
    ),
);
