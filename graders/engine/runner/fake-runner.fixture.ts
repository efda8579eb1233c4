// A runner for unit tests. Its test files are lists of functions, so it compiles nothing and starts no process.
import type { Files } from "../model/files.js";
import type { FileReport, Outcome } from "../model/outcome.js";
import type { RunLog, RunnerIdentity, RunReport, RunRequest, TestFileRun, Tree } from "./runner.js";

export interface FakeContext {
  /** The tree's files, with the mutant switched on. */
  files: Files;
  /** What the tests of one run of a file share. */
  state: Record<string, unknown>;
  /** Marks lines of `src/main.ts`, from 1 to 10, as covered. */
  cover(...lines: number[]): void;
}

/** A boolean is a test that has asserted once, and has passed or failed. */
export type FakeTests = Record<string, (context: FakeContext) => boolean | Outcome>;

const LINES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** It takes none of the shortcuts that a request offers, which shows that no verdict depends on them. */
export class FakeRunner {
  readonly requests: RunRequest[] = [];

  constructor(
    private readonly testFiles: Record<string, FakeTests>,
    private readonly logFor: (request: RunRequest) => Partial<RunLog> = () => ({}),
  ) {}

  identity(): RunnerIdentity {
    return { versions: {}, sandbox: ["language"] };
  }

  async finishSubmission(): Promise<void> {}

  async run(request: RunRequest): Promise<RunReport> {
    this.requests.push(request);
    const covered = new Set<number>();
    const files = request.files.map((run) => this.#runFile(run, request.trees[run.tree], covered));
    const uncoveredLines = LINES.filter((line) => !covered.has(line));
    const log = { refusals: [], kills: [], isCutShort: false, usedClock: false, sandbox: ["language"] };
    return {
      files,
      coverage: request.coverage ? [{ file: "src/main.ts", lines: LINES.length, uncoveredLines }] : undefined,
      log: { ...log, ...this.logFor(request) },
    };
  }

  #runFile(run: TestFileRun, tree: Tree, covered: Set<number>): FileReport {
    const mutant = tree.mutants?.[run.mutant];
    const context: FakeContext = {
      files: mutant ? { ...tree.files, [mutant.file]: mutant.text } : tree.files,
      state: {},
      cover: (...lines) => lines.forEach((line) => covered.add(line)),
    };
    const report: FileReport = { tests: [], outcomes: {} };
    for (const [index, [name, test]] of Object.entries(this.testFiles[run.file]).entries()) {
      const key = tree.testsBy === "student" ? String(index) : name;
      report.tests.push({ key, path: name.split(" > "), mode: "run" });
      if ((run.tests && !(key in run.tests)) || run.skip?.includes(key)) continue;
      const verdict = test(context);
      const failed: Outcome = { status: "failed", failure: { message: "It is wrong.", frames: [] } };
      const passed: Outcome = { status: "passed", assertions: 1, steps: 1, milliseconds: Math.random() };
      report.outcomes[key] = typeof verdict === "boolean" ? (verdict ? passed : failed) : verdict;
    }
    return report;
  }
}
