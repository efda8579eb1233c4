// Random classes whose ids collide across systems, with namesakes, groups, two domains and students who are on no roster.
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { classOf } from "./credit.fixture.js";
import { moodleRow, registryRow, table, withGroup } from "./roster-rows.fixture.js";

const GROUPS = ["Team A/B", "Lab 1: Team C", "Team 1.1", "Team 11", "One's team"];
const SURNAMES = ["One", "Two", "Three", "Four", "Five", "O'Six", "Núñez", "Eight"];
const SIZE = 5;

const numbers = fc.shuffledSubarray([101, 102, 103, 104, 105, 106], { minLength: SIZE });
const student = fc.record({
  surname: fc.constantFrom(...SURNAMES),
  team: fc.nat(GROUPS.length - 1),
  handsIn: fc.nat(3).map(Boolean),
  isListed: fc.nat(5).map(Boolean),
});
const classes = fc
  .tuple(fc.array(student, { minLength: 2, maxLength: SIZE }), numbers, numbers, numbers)
  .map(([students, lmsIds, registryIds, groupIds]) =>
    students.map((each, n) => ({
      ...each,
      handsIn: each.handsIn || n === 0,
      isListed: each.isListed || n === 0,
      name: `Student ${each.surname}`,
      email: `student0${n >> 1}@${n % 2 ? "north" : "south"}.example.edu`,
      lmsId: lmsIds[n],
      registryId: registryIds[n],
      group: GROUPS[each.team],
      groupId: groupIds[each.team],
      score: n + 1,
    })),
  );

const squeezed = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const canvasRow = (s) => ({
  Student: `${s.surname}, Student`,
  ID: s.lmsId,
  "SIS User ID": s.registryId,
  "SIS Login ID": s.email,
  Section: "A",
});
const ENTRIES = {
  folders: (s) => `${s.email}/`,
  canvas: (s) => `${squeezed(s.surname)}student_${s.lmsId}_5000_Queue.ts`,
  canvasGroups: (s) => `${squeezed(s.group)}_${s.lmsId}_5000_Queue.ts`,
  moodle: (s) => `${s.name.replace("'", "")}_${s.lmsId}_assignsubmission_file/`,
  moodleGroups: (s) => `${s.group.replace(/[/:']/g, "")}_${s.groupId}_assignsubmission_file/`,
  brightspace: (s) => `${s.lmsId}-2002 - ${s.name} - Oct 5, 2026 914 PM/`,
};

/** `isExact` says that the roster has the download's own ids, so that nobody on it needs a review. */
describe.each([
  { entries: "folders", roster: registryRow, to: "canvas", isExact: true },
  { entries: "canvas", roster: canvasRow, to: "canvas", isExact: true },
  { entries: "canvas", roster: registryRow, to: "canvas" },
  { entries: "canvasGroups", roster: withGroup(canvasRow), to: "canvas", isExact: true },
  { entries: "moodle", roster: moodleRow, to: "moodle", isExact: true },
  { entries: "moodle", roster: registryRow, to: "moodle" },
  { entries: "moodleGroups", roster: withGroup(moodleRow), to: "moodle", isExact: true },
  { entries: "moodleGroups", roster: moodleRow, to: "moodle" },
  { entries: "moodleGroups", to: "moodle" },
  { entries: "brightspace", roster: registryRow, to: "canvas" },
])("a download of $entries (%#)", ({ entries, roster, to, isExact }) => {
  const hasGroups = entries.endsWith("Groups");
  /** Whoever's hand-in is this student's work. */
  const authorFor = (s, students) =>
    students.find((other) => other.handsIn && (hasGroups ? other.group === s.group : other === s));
  const run = (students, order = (list) => list) => {
    const authors = students.filter((s) => authorFor(s, students) === s);
    const listed = order(students.filter(({ isListed }) => isListed));
    return classOf(Object.fromEntries(order(authors).map((s) => [ENTRIES[entries](s), s.score])), {
      roster: roster && table(listed.map(roster)),
    });
  };
  /** Without the LMS's ids, nothing shows that a namesake is missing from the roster, or that every number fits a namesake by chance. */
  const canBeTold = (students) => {
    const namesakesOf = (s) => students.filter((other) => other !== s && other.name === s.name);
    const fitsByChance = (s) => [s, ...namesakesOf(s)].some(({ registryId }) => registryId === s.lmsId);
    const isMisleading =
      students.some((s) => !s.isListed && namesakesOf(s).length > 0) ||
      students.filter(({ handsIn, isListed }) => handsIn && isListed).every(fitsByChance);
    return isExact || hasGroups || !isMisleading;
  };
  const options = { seed: 11, numRuns: 20 };

  it("credits and exports no work to someone else without a review", async () => {
    const property = fc.asyncProperty(classes.filter(canBeTold), async (students) => {
      const { rows, exportTo } = await run(students);
      const scoreOf = (s) => authorFor(s, students)?.score ?? null;
      for (const s of students.filter(({ isListed }) => isListed && roster)) {
        const own = rows.filter(({ entry }) => [entry.id, ...entry.otherIds].includes(s.email));
        expect(own).toHaveLength(1);
        const [{ score, reasons }] = own;
        if (isExact && students.every(({ isListed }) => isListed))
          expect([score, reasons]).toEqual([scoreOf(s), ""]);
        else if (reasons === "") expect([null, scoreOf(s)]).toContain(score);
      }

      const rowOf = to === "canvas" ? canvasRow : hasGroups ? withGroup(moodleRow) : moodleRow;
      const column = to === "canvas" ? "Queue lab" : "Grade";
      const gradebook = table(students.map((s) => ({ ...rowOf(s), [column]: "" })));
      const { text } = await exportTo(to, gradebook, true).catch((error) => {
        expect(error.message).toMatch(/^No row of/);
        return { text: gradebook };
      });
      for (const row of parse(text, { columns: true }).filter((each) => each[column] !== "")) {
        expect(Number(row[column])).toBe(
          scoreOf(students.find(({ email }) => Object.values(row).includes(email))),
        );
      }
    });
    await fc.assert(property, options);
  });

  it("gives the same class in any order of rows and entries", async () => {
    const property = fc.asyncProperty(classes, numbers, async (students, ranks) => {
      const shuffled = (list) => list.toSorted((a, b) => ranks[a.score - 1] - ranks[b.score - 1]);
      expect((await run(students, shuffled)).rows).toEqual((await run(students)).rows);
    });
    await fc.assert(property, { ...options, numRuns: 6 });
  });
});
