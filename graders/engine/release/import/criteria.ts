// Drafts a rubric's criteria from the tests that a project has.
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
  const least: number = units >= weights.length ? 1 : 0;
  const shares = weights.map(() => least);
  const lack = (index: number): number => (units * (weights[index] ?? 0)) / total - (shares[index] ?? 0);
  for (let left = units - least * weights.length; left > 0;) {
    const neediest = shares.reduce((best, _share, index) => (lack(index) > lack(best) ? index : best), 0);
    const step = Math.min(left, Math.max(1, Math.floor(lack(neediest))));
    shares[neediest] = (shares[neediest] ?? 0) + step;
    left -= step;
  }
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

/** The top-level suites, in order. Tests outside any are grouped by their file. No test is in two of them. */
function suitesOf(tests: readonly ProjectTest[]): Map<string, string[]> {
  const names = [
    ...new Set(tests.flatMap((test) => (test.path.length > 1 ? test.path[0] || nameOf(test) : []))),
  ];
  const outer = names.filter(
    (name) => !names.some((other) => other !== name && isInSuite({ file: "", path: [name] }, other)),
  );
  const suites = new Map<string, string[]>();
  for (const test of tests) {
    const suite = outer.find((name) => isInSuite(test, name));
    if (suite !== undefined) suites.set(suite, [suite]);
    else if (!suites.has(test.file)) {
      const loose = tests.filter(({ file, path }) => file === test.file && path.length === 1);
      const free = loose.filter((each) => !outer.some((name) => isInSuite(each, name)));
      suites.set(test.file, free.length === loose.length ? [test.file] : free.map(nameOf));
    }
  }
  return suites;
}

/** `subjectsOf` gives the source files that a test file imports. A suite that has one alone is about that file. */
export function draftCriteria(
  tests: readonly ProjectTest[],
  points: number,
  subjectsOf: (testFile: string) => string[],
): DraftCriterion[] {
  const groups = [...suitesOf(tests)].map(([title, suites]) => ({
    title,
    suites,
    tests: tests.filter((test) => suites.some((suite) => isInSuite(test, suite))),
  }));
  const ids = idsFor(
    groups.map(({ title, tests: [first] }) =>
      title === first?.file ? title.replace(/^.*\/|\..*$/g, "") : title,
    ),
  );
  const shares = shareOut(
    points,
    groups.map((group) => group.tests.length),
  );
  return groups.map(({ title, suites, tests: own }, index) => {
    const subjects = [...new Set([...new Set(own.map(({ file }) => file))].flatMap(subjectsOf))];
    const isAboutOneFile = subjects.length === 1 && own.some(({ passesOnStubs }) => !passesOnStubs);
    return {
      id: ids[index] ?? "",
      title,
      points: shares[index] ?? 0,
      kind: "tests",
      suites,
      ...(isAboutOneFile && { grades: subjects }),
    };
  });
}
