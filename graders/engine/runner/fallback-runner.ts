import { InputError } from "../model/errors.js";
import { outcomesOf } from "../model/outcome.js";
import type { Runner, RunnerIdentity, RunReport, RunRequest } from "./runner.js";

/** Whether a guard or a limit that the project's own `npm test` does not have decided some outcome. */
function hitsGuard({ files, log }: RunReport): boolean {
  return (
    log.refusals.length > 0 ||
    files.flatMap(outcomesOf).some(({ failure }) => failure?.violation?.kind === "refused")
  );
}

/**
 * Runs an imported project on the fast runner. A student may still use what only the project's framework offers,
 * such as a module of Node's, so a request that meets a guard is run again on the project runner.
 */
export class FallbackRunner implements Runner {
  #canFallBack: boolean | undefined;

  constructor(
    private readonly fast: Runner,
    private readonly project: Runner,
  ) {}

  get examples(): Runner["examples"] {
    return this.fast.examples;
  }

  identity(): RunnerIdentity {
    return this.fast.identity();
  }

  warmUp(): void {
    this.fast.warmUp();
  }

  async run(request: RunRequest): Promise<RunReport> {
    const report = await this.fast.run(request);
    return hitsGuard(report) && this.#isAvailable() ? this.project.run(request) : report;
  }

  async finishSubmission(more: boolean, trusted?: boolean): Promise<void> {
    await Promise.all([this.fast, this.project].map((runner) => runner.finishSubmission(more, trusted)));
  }

  async close(): Promise<void> {
    await Promise.all([this.fast.close(), this.project.close()]);
  }

  /** Without its sandbox the project runner refuses to work, and the fast runner's refusal then stands. */
  #isAvailable(): boolean {
    try {
      return (this.#canFallBack ??= Boolean(this.project.identity()));
    } catch (error) {
      if (error instanceof InputError) return (this.#canFallBack = false);
      throw error;
    }
  }
}
