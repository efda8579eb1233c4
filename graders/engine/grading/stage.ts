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

/** One step of the pipeline that runs code or the compiler. Its input and output are plain JSON. */
export interface Stage<Input, Output> {
  name: string;
  /** The part of the input under which the output is stored. All of it by default. */
  key?(input: Input): unknown;
  /** Set where student code runs beside the reference's, since a refusal can quote what that code asked for. */
  dropsRefusals?: boolean;
  run(input: Input, services: Services): Promise<Output>;
}
