// Groups the failing tests into bugs, with their likely places and smallest examples. It never changes a score.
import { findBugs, type FailingTest } from "../../criteria/findings/bugs.js";
import { withFindings, type DraftFinding } from "../../criteria/findings/findings.js";
import { namedSubject } from "../../criteria/subject.js";
import { sourceOf, type Files } from "../../model/files.js";
import type { Place } from "../../model/finding.js";
import { groupBy } from "../../model/group-by.js";
import type { FunctionSpan, Inspection } from "../../model/inspection.js";
import type { PublicMaterial } from "../../model/material.js";
import type { Failure, Outcome } from "../../model/outcome.js";
import type { Result } from "../../model/result.js";
import { nameOf } from "../../model/rubric.js";
import type { Reduction } from "../../model/trace.js";
import type { FailedTrace, SearchRequest } from "../../runner/runner.js";
import { recordedTrace, type RecordedTests } from "../prepare/record-tests.js";
import type { StageRunner } from "../stage-runner.js";
import type { Stage } from "../stage.js";
import type { StaffTests } from "./3-staff-tests.js";

export interface FindingsInput {
  material: PublicMaterial & { reference?: Files };
  /** A check has no recording. */
  prepared: StaffTests & { recorded?: RecordedTests };
  source: Files;
  inspection: Inspection | undefined;
  /** One for each of the prepared tests. */
  outcomes: readonly (Outcome | null)[];
}

type Failing = FailingTest & { outcome: Outcome };

/** A trace takes time by its length, and a criterion's second test seldom shows more than its first. */
const MOST_SEARCHED = { tests: 8, characters: 150_000, charactersWithRepeats: 30_000 };

export const searchExamples: Stage<SearchRequest, Reduction[]> = {
  name: "examples",
  key: (request) => ({ ...request, testFiles: undefined }),
  async run(request, services) {
    const report = await services.examples
      ?.search(request)
      .catch(() => ({ reductions: [], usedClock: true }));
    if (report?.usedClock) services.markUsedClock();
    return report?.reductions ?? [];
  },
};

/** The tests that ran and failed, and that no cause explains. */
function failingTests({ criteria }: Result, { prepared, inspection, outcomes }: FindingsInput): Failing[] {
  return prepared.tests.flatMap((test, index): Failing[] => {
    const outcome = outcomes[index];
    if (outcome?.status !== "failed" || !outcome.lines || outcome.runaway) return [];
    const criterion = criteria.find(({ id }) => id === test.criterion);
    const item = criterion?.items.find(({ name }) => name === nameOf(test));
    if (!item || item.cause !== undefined) return [];
    const subject = namedSubject(inspection?.members ?? [], test.path)?.symbol;
    const isSecret = test.hidden && criterion?.show === undefined;
    const { lines, failure } = outcome;
    return [
      {
        test,
        item,
        outcome,
        isSecret,
        subject,
        lines,
        message: failure?.message,
        criterion: test.criterion,
      },
    ];
  });
}

/** A line that the assertion expected as well is not what it objects to, however much it differs from the reference's. */
function unexpectedIn({ message, expected, actual }: Failure = { message: "", frames: [] }): string {
  if (actual === undefined || expected === undefined || expected === "undefined") return message;
  const bare = (line: string): string => line.trim().replace(/,$/, "");
  const wanted = new Set(expected.split("\n").map(bare));
  return actual
    .split("\n")
    .filter((line) => !wanted.has(bare(line)))
    .join("\n");
}

function traceOf({ outcome: { failure, assertions = 0 }, isSecret }: Failing, trace: string): FailedTrace {
  // An assertion is counted before it fails, so the calls with its count come after it.
  const hasThrown = /^\w*Error\b/.test(failure?.message ?? "") && failure?.expected === undefined;
  return {
    trace,
    lastMark: hasThrown ? assertions : assertions - 1,
    failure: unexpectedIn(failure),
    isSecret,
  };
}

/** Takes the criteria in turn, so that each bug is likely to be among them. Of each, short tests that students may see come first. */
function chooseTests(failing: readonly Failing[], recorded: RecordedTests): Map<Failing, FailedTrace> {
  const candidates = failing
    .flatMap((each) => {
      const trace = each.item.forgiven ? undefined : recordedTrace(recorded, each.test);
      return trace === undefined ? [] : [{ each, trace }];
    })
    .sort((a, b) => Number(a.each.isSecret) - Number(b.each.isSecret) || a.trace.length - b.trace.length);
  const inTurn = [...groupBy(candidates, ({ each }) => each.test.criterion).values()]
    .flatMap((some) => some.map((candidate, turn) => ({ ...candidate, turn })))
    .sort((a, b) => a.turn - b.turn);
  const chosen = new Map<Failing, FailedTrace>();
  let characters = 0;
  for (const { each, trace, turn } of inTurn) {
    const most = turn === 0 ? MOST_SEARCHED.characters : MOST_SEARCHED.charactersWithRepeats;
    if (chosen.size >= MOST_SEARCHED.tests || characters + trace.length > most) continue;
    chosen.set(each, traceOf(each, trace));
    characters += trace.length;
  }
  // The code must not have seen a secret test's calls while an example for the student is being made.
  return new Map([...chosen].sort(([a], [b]) => Number(a.isSecret) - Number(b.isSecret)));
}

async function reduce(
  failing: readonly Failing[],
  input: FindingsInput,
  stages: StageRunner,
): Promise<Failing[]> {
  const { material, prepared, source } = input;
  const { recorded, testFiles } = prepared;
  // Code that had to be killed would most likely use up the search's time too.
  if (!recorded || !material.reference || stages.log.kills.length > 0) return [...failing];
  const chosen = chooseTests(failing, recorded);
  const request = { reference: sourceOf(material.reference), source, testFiles, exports: recorded.exports };
  const reductions =
    chosen.size > 0 ? await stages.run(searchExamples, { ...request, tests: [...chosen.values()] }) : [];
  const searched = [...chosen.keys()];
  return failing.map((each) => ({
    ...each,
    reduction: reductions.find(({ test }) => searched[test] === each),
  }));
}

/** Names the function at each place that a plain finding has. */
function withMembers(result: Result, functions: readonly FunctionSpan[]): Result {
  const named = (place: Place): Place => {
    const { file, line } = place;
    const holder = functions.find(
      (span) => span.file === file && span.firstLine <= line && line <= span.lastLine,
    );
    return { ...place, member: place.member ?? holder?.symbol };
  };
  return {
    ...result,
    findings: result.findings.map((each) => ({ ...each, places: each.places.map(named) })),
  };
}

async function bugsIn(result: Result, input: FindingsInput, stages: StageRunner): Promise<DraftFinding[]> {
  const { material, prepared, source, inspection, outcomes } = input;
  const failing = failingTests(result, input);
  if (failing.length === 0 || !inspection) return [];
  return findBugs({
    failing: await reduce(failing, input, stages),
    passing: outcomes.flatMap((outcome) =>
      outcome?.status === "passed" && outcome.lines ? [outcome.lines] : [],
    ),
    functions: inspection.functions.filter(({ file }) => !material.assignment.given.includes(file)),
    source,
    vocabulary: prepared.recorded?.vocabulary,
  });
}

/** `result` has plain findings already, which stay wherever no better one is found. */
export async function withBugs(result: Result, input: FindingsInput, stages: StageRunner): Promise<Result> {
  // A fault in this work must not cost a student their score.
  const bugs = await bugsIn(result, input, stages).catch(() => []);
  const found = withMembers(withFindings(result, bugs), input.inspection?.functions ?? []);
  // Without its undefined fields, a result equals the copy that is read back from disk.
  return JSON.parse(JSON.stringify(found)) as Result;
}
