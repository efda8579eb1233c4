// Lets one start of the framework serve both the pre-tests and the hidden tests, since starting it is most of the cost.
import type { FileReport, Outcome } from "../../model/outcome.js";
import type { RunReport, RunRequest, TestFileRun } from "../runner.js";

type Run = (request: RunRequest) => Promise<RunReport>;

function isPlain({ mutant, stopAt, mostWork }: TestFileRun): boolean {
  return mutant === undefined && stopAt === undefined && mostWork === undefined;
}

function outcomesOf({ whole, outcomes }: FileReport): Outcome[] {
  return [...(whole ? [whole] : []), ...Object.values(outcomes)];
}

/** The shared run could read the hidden tests, so none of its text may stand in a pre-test's outcome. */
function verdictsOf({ tests, outcomes, whole }: FileReport): FileReport {
  const verdict = ({ status, during, runaway, assertions, milliseconds }: Outcome): Outcome => ({
    status,
    during,
    runaway,
    assertions,
    milliseconds,
  });
  const entries = Object.entries(outcomes).map(([key, outcome]) => [key, verdict(outcome)] as const);
  return { tests, outcomes: Object.fromEntries(entries), whole: whole && verdict(whole) };
}

/** Runs everything as if it were hidden. Only a file of pre-tests with a failure runs again, for what students may see of it. */
export async function runWithSharedStart(request: RunRequest, run: Run): Promise<RunReport> {
  const { trees, files, coverage, onReference, earlierKills = [] } = request;
  const open = files.filter(({ tree, file }) => !trees[tree]?.hidden?.includes(file));
  if (coverage || onReference || !files.every(isPlain) || [0, files.length].includes(open.length))
    return run(request);

  const allHidden = Object.entries(trees).map(
    ([name, tree]) =>
      [name, { ...tree, hidden: [...(tree.hidden ?? []), ...open.map(({ file }) => file)] }] as const,
  );
  const shared = await run({ ...request, trees: Object.fromEntries(allHidden) });
  const later = { ...request, earlierKills: [...earlierKills, ...shared.log.kills] };
  // A hidden test's violation is put in the words that the pre-tests gave it, so these have to come first.
  if (shared.files.flatMap(outcomesOf).some(({ failure }) => failure?.violation)) return run(request);

  const sharedOf = (file: TestFileRun): FileReport =>
    shared.files[files.indexOf(file)] ?? { tests: [], outcomes: {} };
  const failing = open.filter((file) =>
    outcomesOf(sharedOf(file)).some(({ status, runaway }) => status === "failed" && !runaway),
  );
  const withoutRunaways = (file: TestFileRun): TestFileRun => {
    const stopped = Object.entries(sharedOf(file).outcomes).flatMap(([key, { runaway }]) =>
      runaway ? key : [],
    );
    return { ...file, skip: [...(file.skip ?? []), ...stopped] };
  };
  const again = failing.length > 0 ? await run({ ...later, files: failing.map(withoutRunaways) }) : undefined;
  const reportOf = (file: TestFileRun): FileReport => {
    if (!open.includes(file)) return sharedOf(file);
    const [verdicts, shown] = [verdictsOf(sharedOf(file)), again?.files[failing.indexOf(file)]];
    return { ...verdicts, ...shown, outcomes: { ...verdicts.outcomes, ...shown?.outcomes } };
  };
  const [first, second = first] = [shared.log, again?.log];
  return {
    files: files.map(reportOf),
    log: {
      ...first,
      refusals: [...first.refusals, ...(again?.log.refusals ?? [])],
      kills: [...first.kills, ...(again?.log.kills ?? [])],
      isCutShort: first.isCutShort || second.isCutShort,
      stoppedEarly: first.stoppedEarly ?? second.stoppedEarly,
      usedClock: first.usedClock || second.usedClock,
    },
  };
}
