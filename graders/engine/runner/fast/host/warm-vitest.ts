import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { Vitest } from "vitest/node";
import { GraderError, messageOf } from "../../../model/errors.js";
import type { SourceLocation } from "../../../model/item.js";
import type { WorkerJob } from "../context/job-runner.js";
import type { Attempt, AttemptRequest, HostSettings, Job, JournalEvent } from "../protocol.js";
import type { Tree } from "../../runner.js";
import { toJavaScript } from "./compile.js";
import { lineCoverage, markForCoverage, type CoverageMap } from "./coverage.js";
import { Modules } from "./modules.js";
import { hasSourceMap, submissionPlugin } from "./plugin.js";
import { BorrowedWorker } from "./pool.js";
import { startVitest } from "./start-vitest.js";
import { Origins } from "./syntax.js";
import { Watchdog } from "./watchdog.js";
import type { Workers } from "./workers.js";

/** One warm Vitest with its workers. It compiles student code, and never runs any. */
export class WarmVitest {
  readonly #modules: Modules;
  readonly #vitest: Promise<Vitest>;
  #coverage: CoverageMap | undefined;
  #checkedMutants: Tree["mutants"];

  constructor(
    private readonly root: string,
    private readonly settings: HostSettings,
    private readonly workers: Workers,
    private readonly forCoverage: boolean,
  ) {
    mkdirSync(`${root}/blanks`, { recursive: true });
    this.#modules = new Modules(`${root}/modules`);
    this.#vitest = startVitest({
      root,
      settings,
      plugin: submissionPlugin(this.#modules, settings, forCoverage),
      lendWorker: () => new BorrowedWorker(workers.current),
      onCoverage: forCoverage ? (map) => void (this.#coverage = map as CoverageMap) : undefined,
    });
    // A failure is reported by the first attempt.
    this.#vitest.catch(() => undefined);
  }

  async attempt({ job, trees, secondsLeft }: AttemptRequest): Promise<Attempt> {
    const vitest = await this.#vitest;
    if (trees) await this.#take(vitest, trees);
    const project = vitest.getRootProject();
    project.provide("job", this.#forWorker(job));
    const blanks = job.fileRuns.map((_fileRun, index) => project.createSpecification(this.#blankFile(index)));
    const worker = await this.workers.take();
    const watchdog = new Watchdog(worker, { megabytes: this.settings.limits.memoryMegabytes, secondsLeft });
    this.#coverage = undefined;
    const errors = await vitest.runTestSpecifications(blanks, true).then(
      ({ unhandledErrors }) => unhandledErrors.map((error) => String((error as Partial<Error>).message)),
      (error: unknown) => [messageOf(error)],
    );
    watchdog.catchUp();
    // A run that Vitest gave up on never writes its last line.
    if (errors.length > 0 && !watchdog.events.some(({ type }) => type === "end")) worker.kill();
    await watchdog.finished;
    const stopped = watchdog.release();
    const diagnostics = [...errors, worker.stderr].join("\n").trim();
    // Coverage that went missing must not pass for lines that the student's tests never ran.
    if (this.forCoverage && stopped === undefined && !this.#coverage)
      throw new GraderError(`The coverage could not be measured. ${diagnostics}`.trim());
    await this.#placeInSource(vitest, watchdog.events);
    return {
      stopped,
      events: watchdog.events,
      diagnostics,
      coverage: this.#coverage && lineCoverage(this.#coverage, this.#modules),
    };
  }

  async close(): Promise<void> {
    await (await this.#vitest).close();
  }

  async #take(vitest: Vitest, trees: Record<string, Tree>): Promise<void> {
    for (const id of this.#modules.replace(trees)) vitest.invalidateFile(id);
    if (this.forCoverage) markForCoverage(this.#modules, `${this.root}/modules`);
    // A faulty version that cannot be built is the instructor's mistake, and must not look like a failing test.
    for (const [tree, { mutants = [] }] of Object.entries(trees)) {
      if (mutants.length === 0 || isDeepStrictEqual(mutants, this.#checkedMutants)) continue;
      for (const file of new Set(mutants.map((mutant) => mutant.file))) {
        const module = this.#modules.at(tree, file);
        await toJavaScript({ ...module, text: module.text ?? "" });
      }
      this.#checkedMutants = mutants;
    }
  }

  #forWorker(job: Job): WorkerJob {
    const fileRuns = job.fileRuns.map((fileRun) => {
      const { id, role, text } = this.#modules.at(fileRun.tree, fileRun.file);
      if (text === undefined) throw new GraderError(`The host has no test file ${fileRun.file}.`);
      const { tree, record, search } = fileRun;
      const idsIn = (name: string): Record<string, string> =>
        Object.fromEntries(
          (record ?? search)?.entries.map((file) => [file, this.#modules.at(name, file).id]) ?? [],
        );
      const entryIds = { own: idsIn(tree), reference: idsIn(search?.referenceTree ?? tree) };
      return { ...fileRun, module: id, byStudent: role !== "instructor", entryIds };
    });
    return { ...job, fileRuns, outputCharacters: this.settings.limits.outputCharacters };
  }

  /** Vitest wants a file on disk for each file run. The runner loads the file run's module in its place. */
  #blankFile(index: number): string {
    const file = `${this.root}/blanks/${index}.js`;
    if (!existsSync(file)) writeFileSync(file, "");
    return file;
  }

  /** Turns the frames of the failures from places in compiled code into places in the source. */
  async #placeInSource(vitest: Vitest, events: readonly JournalEvent[]): Promise<void> {
    const failures = events.flatMap(
      (event) => ("failure" in event ? event.failure : "outcome" in event && event.outcome.failure) || [],
    );
    const origins = new Map<string, Origins | undefined>();
    for (const { file: id } of failures.flatMap(({ frames }) => frames))
      if (!origins.has(id)) origins.set(id, await this.#originsOf(vitest, id));
    for (const failure of failures) {
      failure.frames = failure.frames.flatMap(({ file: id, line, column = 1 }): SourceLocation[] => {
        const module = this.#modules.get(id);
        const origin = origins.get(id)?.at(line, column);
        return module && origin ? [{ file: module.file, ...origin }] : [];
      });
    }
  }

  /** A module that ran with no source map is compiled again, to the same code, with one. */
  async #originsOf(vitest: Vitest, id: string): Promise<Origins | undefined> {
    const environment = vitest.getRootProject().vite.environments.ssr;
    const module = this.#modules.get(id);
    const url = environment?.moduleGraph.getModuleById(id)?.url;
    if (!module || url === undefined) return undefined;
    if (!hasSourceMap(module, this.forCoverage)) vitest.invalidateFile(id);
    module.isInFailure = true;
    const map = (await environment?.transformRequest(url))?.map;
    return map && "version" in map ? Origins.of(map) : undefined;
  }
}
