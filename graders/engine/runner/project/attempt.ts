// One start of the test framework: hands it the job, follows its journal, and stops it when it must.
import { randomBytes } from "node:crypto";
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Runaway } from "../../model/outcome.js";
import type { WorkDone } from "../../model/work.js";
import { compiledFile } from "../../system/package-root.js";
import type { Budget } from "./budget.js";
import type { Contents, Copy } from "./copy.js";
import { workIn } from "./counted-work.js";
import { AppendedFile } from "../appended-file.js";
import { JournalReader } from "./journal.js";
import { HeldFile } from "./held-file.js";
import { Launch } from "./launch.js";
import { LINES_VARIABLE, WORK_VARIABLE, type Job, type JournalEvent, type LaterJob } from "./protocol.js";
import type { Sandbox } from "./sandbox.js";
import { megabytesInAll, type ProjectSettings } from "./settings.js";
import { Watchdog, type Ending, type Limit } from "./watchdog.js";

/** What all the launches of one request share. */
export interface Conditions {
  settings: ProjectSettings;
  sandbox: Sandbox;
  /** When the submission's time is used up, by `performance.now`. */
  deadline: { endsAt: number };
}

export interface Plan extends Omit<Job, "key" | "journal" | "shortenSignal" | "laterJob" | "root"> {
  hasLoopProbes: boolean;
  hasLineProbes: boolean;
  /** Set if the source counts its work. Such a run measures no coverage. */
  mostWork?: number;
}

/** Where the framework is. `keys` is absent while it loads the file, and empty between tests. */
export interface Position {
  file: number;
  keys?: string[];
  during?: "load" | "set-up";
  seconds: number;
  isShort?: boolean;
}

export interface Attempt {
  events: JournalEvent[];
  ending: Exclude<Ending, "exit">;
  /** Absent before the first file and after each one. */
  position?: Position;
  output: string;
  /** The numbers of the line probes that were reached. */
  lines: number[];
  work?: WorkDone;
  /** The folder of the copy. */
  root: string;
  /** The process had run the pre-tests before. */
  isResumed: boolean;
}

const STARTING: Limit = { processorSeconds: 45, waitingSeconds: 30 };
/** Loading includes compiling, which the student does not control. Only with probes can a loop be told from that. */
const LOADING_SECONDS = { withoutProbes: 10, withProbes: 60, waiting: 5 };
/** The agent is given time to stop a test itself, which saves starting again. */
const MARGIN_SECONDS = 0.5;
const OUT_OF_MEMORY =
  /heap out of memory|heap limit|invalid (size|array length|table size)|allocation failed/i;
const ADAPTERS = { vitest: "vitest", jest: "jest", mocha: "mocha", "node:test": "node-test", tsc: "" };

function inside(name: string): string {
  return compiledFile(`runner/project/inside/${name}`);
}

function nodeArguments({ project }: ProjectSettings, jobFile: string): string[] {
  const { framework, nodeArgs, args } = project;
  const forNodeTest = [
    ...args.filter(
      (each) => !/^--test($|-(concurrency|timeout|force-exit|only|isolation|update-snapshots))/.test(each),
    ),
    `--test-reporter=${pathToFileURL(inside("node-test-reporter.js")).href}`,
  ];
  const own = nodeArgs.filter((each) => each !== "--test");
  return [
    ...own,
    ...(framework === "node:test" ? forNodeTest : []),
    inside(`${ADAPTERS[framework]}.js`),
    jobFile,
  ];
}

function environmentOf({ project }: ProjectSettings, plan: Plan, linesFile: string): Record<string, string> {
  const preload = (name: string): string => `--require ${JSON.stringify(inside(name))}`;
  return {
    ...(/^(vitest|jest)$/.test(project.framework) && { NODE_ENV: project.env.NODE_ENV ?? "test" }),
    ...(plan.hasLineProbes && { [LINES_VARIABLE]: linesFile, NODE_OPTIONS: preload("line-probe.cjs") }),
    ...(plan.mostWork !== undefined && {
      [WORK_VARIABLE]: JSON.stringify({ file: linesFile, most: plan.mostWork }),
      NODE_OPTIONS: preload("work-probe.cjs"),
    }),
  };
}

/** Follows the events of one attempt. */
class Follower {
  readonly events: JournalEvent[] = [];
  position: Position | undefined;
  /** The tests whose programs had to be killed, after which they end by themselves. */
  readonly #stopped: Map<string, Runaway> = new Map();

  constructor(
    private readonly plan: Plan,
    private readonly launch: Launch,
    private readonly watchdog: Watchdog,
    private readonly budget: Budget,
  ) {}

  take(event: JournalEvent): Ending | "paused" | undefined {
    const { position } = this;
    // Vitest goes on to the next file when a worker has died.
    if (event.type === "load" && position && position.keys?.length !== 0) return "crash";
    this.events.push(event);
    if (event.type === "end") return position ? "crash" : "done";
    if (event.type === "paused") return position ? "crash" : "paused";
    if (event.type === "detached") this.launch.detached[event.isRunning ? "add" : "delete"](event.pid);
    else if (event.type === "load")
      this.#move({ file: event.file, during: "load", seconds: this.#secondsOf(event.file) });
    else if (event.type === "enter") this.#move(event);
    else if (event.type === "file-end") this.#move(undefined);
    else if (event.type === "tests" && position?.during === "load") this.#between(event.file);
    else if (event.type === "outcome" || event.type === "not-loaded") {
      const keys = "keys" in event ? event.keys : [];
      const stopped = this.#stopped.get(`${event.file} ${keys[0]}`);
      const { runaway } = event.outcome;
      if (stopped) Object.assign(event.outcome, { status: "failed", runaway: stopped });
      else if (runaway)
        this.budget.charge(runaway.limit, position?.seconds ?? 0, { isBlamed: true, restarts: false });
      // Node reports a test when the next one may have begun.
      if (!position?.keys || position.keys.every((key) => keys.includes(key))) this.#between(event.file);
    }
    return undefined;
  }

  /** A test that has started a program which never ends loses only that program, and nothing has to start again. */
  excuse(limit: Runaway["limit"]): boolean {
    const { position } = this;
    const name = `${position?.file} ${position?.keys?.[0]}`;
    if (!position?.keys?.length || this.#stopped.has(name) || !this.watchdog.killNewProcesses()) return false;
    this.#stopped.set(name, { limit, early: (position.isShort && limit !== "memory") || undefined });
    this.budget.charge(limit, position.seconds, { isBlamed: true, restarts: false });
    this.#move(position);
    return true;
  }

  #secondsOf(file: number): number {
    return this.plan.files[file]?.allowance.seconds ?? 0;
  }

  #between(file: number): void {
    this.#move({ file, keys: [], seconds: this.#secondsOf(file) });
  }

  #move(position: Position | undefined): void {
    this.position = position;
    if (!position) return this.watchdog.beginStep(STARTING);
    const { seconds, keys } = position;
    const { withProbes, withoutProbes, waiting } = LOADING_SECONDS;
    const loading = this.plan.hasLoopProbes ? withProbes : withoutProbes;
    this.watchdog.beginStep({
      processorSeconds: seconds + (!keys ? loading : keys.length === 0 ? waiting : MARGIN_SECONDS),
      waitingSeconds: seconds + (keys?.length ? MARGIN_SECONDS : waiting),
    });
  }
}

/** The framework's process, in a copy of its own. It serves one attempt, and a second if it pauses after the first. */
export class Start {
  readonly #key: string = randomBytes(32).toString("hex");
  readonly #reader: JournalReader = new JournalReader(this.#key);
  readonly #journal: AppendedFile;
  readonly #lines: AppendedFile;
  readonly #shortenSignal: HeldFile;
  readonly #laterJob: HeldFile;
  readonly #launch: Launch;
  readonly #watchdog: Watchdog;
  /** Set while it is paused. It gives whether the process is still fit to go on. */
  #pause: Promise<boolean> | undefined;
  #isShortened: boolean = false;
  #ended: Promise<void> | undefined;

  constructor(
    { settings, sandbox, deadline }: Conditions,
    private readonly copy: Copy,
    plan: Plan,
    private readonly budget: Budget,
  ) {
    const fileFor = (name: string): string =>
      path.join(copy.folder, `${name}-${randomBytes(8).toString("hex")}`);
    this.#journal = new AppendedFile(fileFor("journal"));
    this.#lines = new AppendedFile(fileFor("lines"));
    this.#shortenSignal = new HeldFile(fileFor("shorten"));
    this.#laterJob = new HeldFile(fileFor("later"));
    const [journal, lines] = [this.#journal.path, this.#lines.path];
    const [shortenSignal, laterJob] = [this.#shortenSignal.path, this.#laterJob.path];
    const job: Job = { ...plan, key: this.#key, journal, shortenSignal, laterJob, root: copy.root };
    const jobFolder = fileFor("job");
    mkdirSync(jobFolder);
    chmodSync(jobFolder, 0o777);
    writeFileSync(path.join(jobFolder, "job.json"), JSON.stringify(job));
    this.#signalShortTime();
    this.#launch = new Launch(settings, sandbox, copy, {
      run: nodeArguments(settings, path.join(jobFolder, "job.json")),
      env: environmentOf(settings, plan, lines),
      readable: [shortenSignal, laterJob],
      writable: [journal, lines, jobFolder],
    });
    this.#watchdog = new Watchdog(this.#launch, { megabytes: megabytesInAll(settings), deadline }, STARTING);
  }

  get isPaused(): boolean {
    return this.#pause !== undefined;
  }

  /** Follows the framework until it ends or pauses. */
  async attempt(plan: Plan, isResumed: boolean = false): Promise<Attempt> {
    const follower = new Follower(plan, this.#launch, this.#watchdog, this.budget);
    const look = (): Ending | "paused" | undefined => {
      for (const event of this.#reader.eventsIn(this.#journal.newLines())) {
        const ending = follower.take(event);
        if (ending) return ending;
      }
      this.#signalShortTime();
      return this.#reader.isBroken || this.#journal.isFull ? "crash" : undefined;
    };
    const ending = await this.#watchdog.watch(look, (limit) => follower.excuse(limit));
    // What the framework printed before it paused may still be in the pipes.
    await (ending === "paused" ? setImmediate() : this.#endLaunch());
    const { output } = this.#launch;
    const { events, position } = follower;
    const lines = this.#lines.newLines();
    if (ending === "paused") this.#pause = this.#watchPause();
    const crash = OUT_OF_MEMORY.test(output) ? "memory" : "crash";
    return {
      ...{ events, position, output, isResumed, root: this.copy.root },
      ending: ending === "paused" ? "done" : ending === "exit" || ending === "crash" ? crash : ending,
      ...(plan.mostWork === undefined ? { lines: lines.map(Number) } : { lines: [], work: workIn(lines) }),
    };
  }

  /** Fills the copy's empty files and goes on with them. Undefined if the framework has not lasted. */
  async resume(plan: Plan, contents: Contents): Promise<Attempt | undefined> {
    if (!(await this.#endPause())) return undefined;
    this.copy.fill(contents);
    const later: LaterJob = { files: plan.files, hookFiles: plan.hookFiles };
    this.#laterJob.write(`${JSON.stringify(later)}\n`);
    this.#watchdog.beginStep(STARTING);
    return this.attempt(plan, true);
  }

  async close(): Promise<void> {
    await Promise.all([this.#endPause(), this.#endLaunch()]);
    for (const file of [this.#journal, this.#lines, this.#shortenSignal, this.#laterJob]) file.close();
    this.copy.remove();
  }

  /** What the tests have left running is held to the limits during a pause too. */
  async #watchPause(): Promise<boolean> {
    this.#watchdog.beginStep(STARTING);
    const ending = await this.#watchdog.watch(() => (this.isPaused ? undefined : "resumed"));
    if (ending !== "resumed") await this.#endLaunch();
    return ending === "resumed";
  }

  #endPause(): Promise<boolean> {
    const pause = this.#pause ?? Promise.resolve(false);
    this.#pause = undefined;
    return pause;
  }

  #endLaunch(): Promise<void> {
    return (this.#ended ??= this.#launch.end());
  }

  #signalShortTime(): void {
    if (!this.#isShortened && this.budget.shortensTime) this.#shortenSignal.write("!");
    this.#isShortened = this.budget.shortensTime;
  }
}
