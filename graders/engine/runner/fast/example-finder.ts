import type { Limits } from "../../model/rubric.js";
import type { Recording } from "../../model/trace.js";
import type { ExampleFinder, RecordRequest, SearchReport, SearchRequest, Tree } from "../runner.js";
import type { HostClient } from "./host-client.js";
import type { Attempt, JobFile } from "./protocol.js";
import { RunawayBudget } from "./runaway-budget.js";

/** The student's tree has the name that it has in stage 3, so that its files need not be compiled again. */
const TREES = { reference: "reference alone", student: "main" };
/** The search counts its own work. This is for work that cannot be counted, such as a regular expression's. */
const SEARCH_SECONDS = 3;
const RECORDING_SECONDS = 30;
/** By the wall clock, which on a busy machine runs far ahead of the processor's. */
const CLOCK_FACTOR = 20;

/** Nothing here is tried again after a kill, and nothing is charged to the submission. */
export class FastExampleFinder implements ExampleFinder {
  constructor(
    private readonly host: () => Pick<HostClient, "attempt">,
    private readonly limits: Limits,
  ) {}

  async record({ reference, testFiles, tests, entries, publicNames }: RecordRequest): Promise<Recording> {
    const tree: Tree = { files: { ...reference, ...testFiles }, testsBy: "instructor" };
    const allowance = { ...this.#allowance(), seconds: RECORDING_SECONDS, onReference: true };
    const fileRuns = Object.entries(tests).map(([file, names]): JobFile => ({
      tree: TREES.reference,
      file,
      allowance,
      quiet: true,
      tests: Object.fromEntries(names.map((name) => [name, allowance])),
      record: { entries, publicNames },
    }));
    const recording: Recording = { traces: {}, exports: {}, enums: {} };
    if (fileRuns.length === 0) return recording;
    const { events } = await this.#attempt(fileRuns, { [TREES.reference]: tree }, RECORDING_SECONDS);
    let traces: Record<string, string> = {};
    for (const event of events) {
      if (event.type === "file") traces = recording.traces[fileRuns[event.index]?.file ?? ""] = {};
      if (event.type === "trace") traces[event.key] = event.trace;
      if (event.type === "exports") Object.assign(recording, { exports: event.exports, enums: event.enums });
    }
    return recording;
  }

  async search({ reference, source, testFiles, exports, tests }: SearchRequest): Promise<SearchReport> {
    const entries = [...new Set(Object.values(exports).map(([file]) => file))].filter(
      (file) => file in source,
    );
    const [file] = entries;
    if (file === undefined) return { reductions: [], usedClock: false };
    const allowance = { ...this.#allowance(), seconds: SEARCH_SECONDS };
    const search = { referenceTree: TREES.reference, entries, exports, tests };
    const trees: Record<string, Tree> = {
      [TREES.reference]: { files: reference, testsBy: "instructor" },
      [TREES.student]: { files: { ...source, ...testFiles }, testsBy: "instructor" },
    };
    const run: JobFile = { tree: TREES.student, file, allowance, quiet: true, search };
    const { events, stopped } = await this.#attempt([run], trees, SEARCH_SECONDS);
    return {
      reductions: events.flatMap((event) => (event.type === "reductions" ? event.reductions : [])),
      usedClock: stopped === "clock" || stopped === "deadline",
    };
  }

  #allowance(): JobFile["allowance"] {
    return new RunawayBudget(this.limits, []).allowanceFor();
  }

  #attempt(fileRuns: JobFile[], trees: Record<string, Tree>, seconds: number): Promise<Attempt> {
    const job = { fileRuns, suspects: [], randomSeed: 0 };
    return this.host().attempt({ job, trees, coverage: false, secondsLeft: seconds * CLOCK_FACTOR });
  }
}
