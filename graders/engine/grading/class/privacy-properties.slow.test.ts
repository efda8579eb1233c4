// Random classes whose ids collide across systems, with namesakes and groups, sent back by every route.
// Each route ends in a model of the LMS, which says who gets to read what.
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CanvasMock } from "../../../tests/support/canvas-mock.js";
import { csvText } from "../../gradebook/csv-text.js";
import { clientOf, downloadOf, ReturnedClass, source } from "./returning.fixture.js";
import { moodleRow, registryRow, table, withGroup } from "../../lms/roster-rows.fixture.js";

const GROUPS = ["Team A", "Team 1.1", "Team 11"];
const SIZE = 5;

const numbers = fc.shuffledSubarray([101, 102, 103, 104, 105, 106], { minLength: SIZE });
const student = fc.record({
  surname: fc.constantFrom("One", "Two", "Three", "O'Four", "Núñez"),
  team: fc.nat(GROUPS.length - 1),
  handsIn: fc.nat(3).map(Boolean),
  isAdjusted: fc.boolean(),
});
const classes = fc
  .tuple(fc.array(student, { minLength: 3, maxLength: SIZE }), numbers, numbers, numbers)
  .map(([students, lmsIds, registryIds, groupIds]) =>
    students.map((each, n) => ({
      ...{ ...each, n, handsIn: each.handsIn || n === 0, name: `Student ${each.surname}` },
      ...{ email: `student0${n >> 1}@${n % 2 ? "north" : "south"}.example.edu` },
      ...{
        lmsId: lmsIds[n],
        registryId: registryIds[n],
        group: GROUPS[each.team],
        groupId: groupIds[each.team],
      },
    })),
  );

/** Collisions rightly hold much back. This class has none, so that every route is seen to deliver. */
const PLAIN_CLASS = ["One", "Two", "Three"].map((surname, n) => ({
  ...{ surname, n, handsIn: true, isAdjusted: true, name: `Student ${surname}` },
  ...{ email: `student0${n}@example.edu`, lmsId: 101 + n, registryId: 201 + n },
  ...{ group: GROUPS[n >> 1], groupId: 301 + (n >> 1) },
}));

/** The work's mark is in its page, and its score is in every summary. */
const workOf = (s) => source(s.n, `work-${s.n}`);
const blackboardRow = (s) => ({
  "Last Name": s.surname,
  "First Name": "Student",
  Username: s.lmsId,
  "Student ID": s.registryId,
  Email: s.email,
});

async function orNothing(exporting, none) {
  return exporting.catch((error) => {
    expect(error.message).toMatch(/^No (row of|feedback page is ready|student of)/);
    return none;
  });
}

/** Each way back gives pairs of a reader and a text. */
function byZip(to, readersOf) {
  return async (graded, students) => {
    const { pages } = await orNothing(graded.exportTo(to, { zip: true, includePending: true }), {
      pages: {},
    });
    return Object.entries(pages).flatMap(([name, page]) =>
      readersOf(name, students).map((reader) => [reader, page]),
    );
  };
}

function byColumn(to, rowOf, key, heading, more) {
  return async (graded, students) => {
    const gradebook = table(students.map((s) => ({ ...rowOf(s), ...more, [heading]: "" })));
    const { text } = await orNothing(graded.exportTo(to, { gradebook }), { text: "" });
    const rows = parse(text, { columns: true }).filter((row) => row[heading]);
    return rows.map((row) => [students.find((s) => String(rowOf(s)[key]) === row[key]), row[heading]]);
  };
}

const numberIn = (name) => Number(/^\d+|(?<=^[^_]*_)\d+/.exec(name)[0]);
const toPerson = (name, students) => students.filter(({ lmsId }) => lmsId === numberIn(name));
const toGroup = (name, students) => students.filter(({ groupId }) => groupId === numberIn(name));
const worksheet = (rowOf) => byColumn("moodle", rowOf, "Identifier", "Feedback comments", { Grade: "" });
const feedbackColumn = byColumn("blackboard", blackboardRow, "Username", "Feedback to Learner", {
  "Queue lab [Total Pts: 10 Score] |1": "",
});

const ROUTES = {
  moodle: {
    entry: (s) => `${s.name}_${s.lmsId}_assignsubmission_file/`,
    ways: [byZip("moodle", toPerson), worksheet(moodleRow)],
  },
  "moodle groups": {
    entry: (s) => `${s.group}_${s.groupId}_assignsubmission_file/`,
    ways: [byZip("moodle", toGroup), worksheet(withGroup(moodleRow))],
  },
  brightspace: {
    entry: (s) => `${s.lmsId}-2002 - ${s.name} - Oct 5, 2026 914 PM/`,
    ways: [byZip("brightspace", toPerson)],
  },
  "brightspace groups": {
    entry: (s) => `${s.groupId}-2002 - ${s.group} - Oct 5, 2026 914 PM/`,
    ways: [byZip("brightspace", toGroup)],
  },
  blackboard: { entry: (s) => `Lab_${s.lmsId}_attempt_2026-10-05-21-14-07_Queue.ts`, ways: [feedbackColumn] },
  "canvas zip": { entry: (s) => `${s.surname.replace("'", "")}student_${s.lmsId}_${s.fileId}_Queue.ts` },
  "canvas pull": {},
  "canvas pull groups": {},
};

describe.each([
  ["moodle"],
  ["moodle", moodleRow],
  ["moodle", registryRow],
  ["moodle", withGroup(moodleRow)],
  ["moodle groups"],
  ["moodle groups", withGroup(moodleRow)],
  ["moodle groups", withGroup(registryRow)],
  ["brightspace"],
  ["brightspace", registryRow],
  ["brightspace groups", withGroup(registryRow)],
  ["blackboard"],
  ["blackboard", blackboardRow],
  ["canvas zip", registryRow],
  ["canvas pull"],
  ["canvas pull groups"],
])("feedback for a download of %s (%#)", (route, rosterRow) => {
  const { entry, ways } = ROUTES[route];
  const hasGroups = route.endsWith("groups") || (rosterRow !== undefined && "Group" in rosterRow({}));
  const authorFor = (s, students) =>
    students.find((other) => other.handsIn && (hasGroups ? other.group === s.group : other === s));
  /** Where the roster's numbers fit by chance, and no name says otherwise, nothing shows that they are not the LMS's. */
  const canBeTold = (students) => {
    if (rosterRow !== registryRow) return true;
    const authors = students.filter(({ handsIn }) => handsIn);
    const holderOf = (s) => students.find((other) => other.registryId === s.lmsId);
    // A Moodle download in which everyone has one name is taken as anonymous.
    const isAnonymous =
      route === "moodle" && authors.length > 2 && authors.every(({ name }) => name === authors[0].name);
    return isAnonymous
      ? authors.filter(holderOf).length < authors.length / 2
      : !authors.every((s) => holderOf(s)?.name === s.name);
  };

  async function canvasFor(students, authors) {
    const mock = await CanvasMock.start();
    Object.assign(mock.assignment, { name: "Queue lab", grade_group_students_individually: true });
    for (const s of students)
      mock.enrol(s.lmsId, s.name, {
        login: s.email,
        sisId: String(s.registryId),
        group: hasGroups ? { id: s.groupId, name: s.group } : undefined,
      });
    for (const s of authors)
      s.fileId = mock.handIn(s.lmsId, { "Queue.ts": workOf(s) }).student(s.lmsId).files[0].id;
    const client = clientOf(mock);
    const byApi = async (graded) => {
      await orNothing(client.push(graded), undefined).finally(() => mock.close());
      return students.flatMap((s) =>
        mock.student(s.lmsId).comments.flatMap(({ text, files }) => [
          [s, text],
          [s, files[0].content],
        ]),
      );
    };
    return { client, byApi };
  }

  it("reaches nobody but its own student or group", async () => {
    let delivered = 0;
    const property = fc.asyncProperty(classes.filter(canBeTold), async (students) => {
      const authors = students.filter((s) => authorFor(s, students) === s);
      const canvas = ways ? undefined : await canvasFor(students, authors);
      if (!entry) await canvas.client.pull();
      const download = entry
        ? downloadOf(Object.fromEntries(authors.map((s) => [entry(s), workOf(s)])))
        : canvas.client.folder;
      const graded = new ReturnedClass();
      const { record } = await graded.grade(download, {
        roster: rosterRow && table(students.map(rosterRow)),
      });
      const secrets = students.flatMap((s) => {
        const own = s.isAdjusted && record.entries.find(({ otherIds }) => otherIds.includes(s.email));
        return own ? [[own.id, "points", "", 1, `secret-${s.n}`]] : [];
      });
      graded.write(
        "adjustments.csv",
        csvText([["student", "kind", "criterion", "value", "reason"], ...secrets]),
      );

      for (const way of ways ?? [canvas.byApi]) {
        for (const [reader, text] of await way(graded, students)) {
          delivered++;
          const author = authorFor(reader, students);
          const found = (pattern) => [...new Set([...text.matchAll(pattern)].map(([, value]) => value))];
          expect(found(/(\d+) \/ 8/g).map((points) => points / 2)).toEqual(
            text.includes("/ 8") || author.n < 4 ? [author.n] : [],
          );
          expect([`${author.n}`]).toEqual(expect.arrayContaining(found(/work-(\d)/g)));
          expect([`${reader.n}`]).toEqual(expect.arrayContaining(found(/secret-(\d)/g)));
          expect([reader.surname]).toEqual(expect.arrayContaining(found(/Student (One|Two|Three|Núñez)/g)));
        }
      }
    });
    const numRuns = Number(process.env.PROPERTY_RUNS ?? 5);
    await fc.assert(property, { seed: 16, numRuns, examples: [[PLAIN_CLASS]] });
    expect(delivered).toBeGreaterThanOrEqual(PLAIN_CLASS.length);
  });
});
