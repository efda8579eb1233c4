import { isMarkedByHand } from "../../criteria/kinds.js";
import { groupBy } from "../../model/group-by.js";
import type { FileCoverage, OwnTest } from "../../model/result.js";
import { isFailure } from "../../model/scoring.js";
import type { View } from "../../model/student-view.js";
import { count, listOf } from "../../model/wording.js";
import { explanation, withPlace } from "./blocks.js";
import type { Entry, Section } from "./entries.js";
import { staffSections } from "./staff-sections.js";

export type { Section };

const MOST_RANGES = 30;

const OWN_TEST_TAGS: Record<OwnTest["status"], string | undefined> = {
  passed: undefined,
  todo: undefined,
  failed: "fails",
  "timed-out": "timed out",
  skipped: "skipped",
  "no-assertion": "asserts nothing",
  unstable: "does not always end the same way",
  "not-loaded": "did not load",
};

function ownTestEntry(test: OwnTest, { mode }: View): Entry[] {
  const tag = OWN_TEST_TAGS[test.status];
  if (!tag) return [];
  const subject = mode === "check" ? "your code" : "a correct solution";
  const tags = [test.status === "failed" ? `${tag} on ${subject}` : tag];
  return [{ name: test.name, tags, blocks: explanation(test, "Your test is at") }];
}

function ownTestSections(view: View): Section[] {
  const tests = view.ownTests ?? [];
  const todo = tests.filter(({ status }) => status === "todo");
  const passed = tests.filter(({ status }) => status === "passed").length;
  const faulty = tests.flatMap((test) => ownTestEntry(test, view));
  // In a check, a failing test is also an item, so it has already been explained.
  const items = view.mode === "check" ? view.criteria.flatMap((criterion) => criterion.items) : [];
  const explained = new Set(items.filter(isFailure).map(({ name }) => name));
  const entries = faulty.filter(({ name }) => !explained.has(name));
  const written = `${passed} of ${count(passed + faulty.length, "test")}`;
  const setAside = entries.length > 0 ? ` ${count(entries.length, "is", "are")} set aside:` : "";
  const lead =
    view.mode === "check" ? `${written} passed on your own code.` : `${written} counted.${setAside}`;
  return [
    { title: "Your own tests", lead: passed + faulty.length > 0 ? lead : undefined, entries, lines: [] },
    {
      title: `${count(todo.length, "TODO test")} left`,
      entries: [],
      lines: todo.map(({ name, location }) => withPlace(name, location)),
    },
  ];
}

/** Writes line numbers as ranges, such as "3, 7-9". */
function rangesOf(lines: readonly number[]): string {
  const ranges: { first: number; last: number }[] = [];
  for (const line of lines.toSorted((a, b) => a - b)) {
    const open = ranges.at(-1);
    if (open && line <= open.last + 1) open.last = line;
    else ranges.push({ first: line, last: line });
  }
  const shown = ranges
    .slice(0, MOST_RANGES)
    .map(({ first, last }) => (first === last ? first : `${first}-${last}`));
  return shown.join(", ") + (ranges.length > MOST_RANGES ? " and more" : "");
}

function coverageSection(files: readonly FileCoverage[]): Section {
  const total = files.reduce((sum, { lines }) => sum + lines, 0);
  const missed = files.reduce((sum, { uncoveredLines }) => sum + uncoveredLines.length, 0);
  const lead = `Your own tests run ${total - missed} of ${count(total, "line")} of your code.`;
  return {
    title: "Coverage",
    lead: total === 0 ? undefined : missed > 0 ? `${lead} Not covered:` : lead,
    entries: [],
    lines: files
      .filter(({ uncoveredLines }) => uncoveredLines.length > 0)
      .map(({ file, lines, uncoveredLines: uncovered }) =>
        uncovered.length >= lines
          ? `${file}: every line`
          : `${file}: ${uncovered.length === 1 ? "line" : "lines"} ${rangesOf(uncovered)}`,
      ),
  };
}

/** The work that fails no check yet, but will cost points if it is left undone. */
function stillToDo({ criteria }: View): string[] {
  return criteria
    .flatMap((criterion) => (isMarkedByHand(criterion) ? [] : criterion.items))
    .filter(({ status }) => status === "pending")
    .map(({ name, reason }) => (reason ? `${name}. ${reason}` : name));
}

/** One section for each set of files whose errors made tests of other files fail. */
function forgivenSections({ criteria }: View): Section[] {
  const forgiven = criteria.flatMap(({ title, items }) =>
    items.flatMap(({ forgiven: files, status }) => (files && status === "passed" ? [{ title, files }] : [])),
  );
  return [...groupBy(forgiven, ({ files }) => files.join("\n")).values()].map((tests) => {
    const { files } = tests[0];
    const [they, pass] = tests.length === 1 ? ["It", "passes"] : ["They", "pass"];
    const copies = files.length === 1 ? "a correct copy of that file" : "correct copies of those files";
    return {
      title: "Not charged twice",
      lead: `${count(tests.length, "test")} of your other code failed only because of errors in ${listOf(files, "or")}. ${they} ${pass} with ${copies}, so you lose no points here:`,
      entries: [],
      lines: [...groupBy(tests, ({ title }) => title)].map(
        ([title, { length }]) => `${title} (${count(length, "test")})`,
      ),
    };
  });
}

export function sectionsOf(view: View): Section[] {
  return [
    ...staffSections(view),
    ...forgivenSections(view),
    ...ownTestSections(view),
    coverageSection(view.coverage ?? []),
    { title: "Still to do", entries: [], lines: stillToDo(view) },
    { title: "Notes", entries: [], lines: view.notes },
  ].filter(({ lead, entries, lines }) => lead !== undefined || entries.length + lines.length > 0);
}
