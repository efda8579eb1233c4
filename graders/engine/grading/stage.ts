import type { Analyst } from "../analysis/analyst.js";
import type { ExampleFinder, RunReport, RunRequest } from "../runner/runner.js";

/** All that a stage can do besides computing. */
export interface Services {
  runTests(request: RunRequest): Promise<RunReport>;
  analyst: Pick<Analyst, "inspect" | "lint" | "countWork">;
  examples?: ExampleFinder;
  /** Says that the wall clock decided something, so the stage's output must not be stored. */
  markUsedClock(): void;
}

/** How an input divides into parts that do not affect each other. */
export interface StageParts {
  /** What every part depends on. */
  shared: unknown;
  /** By the hash of each part's own input, the places of its entries in the stage's output. */
  entries: Record<string, number[]>;
}

/** Lets a stage whose output is a list run only the parts that have changed. */
export interface PartialRun<Input, Output> {
  /** Undefined if the input cannot be divided. */
  parts(input: Input): StageParts | undefined;
  /** Whether the entries of this output would be the same if each part had run alone. */
  isDivisible(output: Output): boolean;
  /** Adds the entries that are not `known`. Undefined if only a whole run can give the output. */
  complete(
    input: Input,
    known: ReadonlyMap<number, unknown>,
    services: Services,
  ): Promise<Output | undefined>;
}

/** One step of the pipeline that runs code or the compiler. Its input and output are plain JSON. */
export interface Stage<Input, Output> {
  name: string;
  /** The part of the input under which the output is stored. All of it by default. */
  key?(input: Input): unknown;
  /** Set where student code runs beside the reference's, since a refusal can quote what that code asked for. */
  dropsRefusals?: boolean;
  partial?: PartialRun<Input, Output>;
  run(input: Input, services: Services): Promise<Output>;
}
