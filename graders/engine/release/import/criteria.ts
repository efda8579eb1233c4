// Drafts a rubric's criteria from the tests that a project has.
import { apportion } from "../../model/apportion.js";
import { groupBy } from "../../model/group-by.js";
import { isInSuite, nameOf } from "../../model/rubric.js";

export interface ProjectTest {
  file: string;
  path: string[];
  passesOnStubs: boolean;
}

export interface DraftCriterion {
  id: string;
  title: string;
  points: number;
  kind: "tests";
  suites: string[];
  grades?: string[];
}

const LONGEST_ID = 60;

/** Shares the points by weight, in whole points where every share gets one, and else in hundredths. */
export function shareOut(points: number, weights: readonly number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const isCoarse = Number.isInteger(points) && weights.every((weight) => points * weight >= total);
  const units = Math.round(points * (isCoarse ? 1 : 100));
  const shares = apportion(units, weights, units >= weights.length ? 1 : 0);
  return shares.map((share) => share / (isCoarse ? 1 : 100));
}

function idsFor(titles: readonly string[]): string[] {
  const ids: string[] = [];
  for (const title of titles) {
    const plain = title
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .replace(/([a-z])([A-Z])/g, "$1-$2")
      .toLowerCase();
    const stem =
      plain
        .replace(/[^a-z0-9]+/g, "-")
        .slice(0, LONGEST_ID)
        .replace(/^-|-$/g, "") || "suite";
    let id = stem;
    for (let number = 2; ids.includes(id); number++) id = `${stem}-${number}`;
    ids.push(id);
  }
  return ids;
}

/** The tests by their top-level suite, in order. Those outside any go by their file. */
function bySuite(tests: readonly ProjectTest[]): Map<string, ProjectTest[]> {
  const names = [
    ...new Set(tests.flatMap((test) => (test.path.length > 1 ? test.path[0] || nameOf(test) : []))),
  ];
  // A name may itself hold the separator, and so lie in another suite.
  const outer = names.filter(
    (name) => !names.some((other) => other !== name && isInSuite({ file: "", path: [name] }, other)),
  );
  return groupBy(tests, (test) => outer.find((name) => isInSuite(test, name)) ?? test.file);
}

/** `subjectsOf` gives the source files that a test file imports. A suite that has one alone is about that file. */
export function draftCriteria(
  tests: readonly ProjectTest[],
  points: number,
  subjectsOf: (testFile: string) => string[],
): DraftCriterion[] {
  const groups = [...bySuite(tests)].map(([title, own]) => ({ title, tests: own }));
  const ids = idsFor(
    groups.map(({ title, tests: [first] }) =>
      title === first?.file ? title.replace(/^.*\/|\..*$/g, "") : title,
    ),
  );
  const shares = shareOut(
    points,
    groups.map((group) => group.tests.length),
  );
  return groups.map(({ title, tests: own }, index) => {
    const subjects = [...new Set([...new Set(own.map(({ file }) => file))].flatMap(subjectsOf))];
    const isAboutOneFile = subjects.length === 1 && own.some(({ passesOnStubs }) => !passesOnStubs);
    return {
      id: ids[index] ?? "",
      title,
      points: shares[index] ?? 0,
      kind: "tests",
      suites: [title],
      ...(isAboutOneFile && { grades: subjects }),
    };
  });
}
