// One start of the test framework: hands it the job, follows its journal, and stops it when it must.
import { randomBytes } from "node:crypto";
import { appendFileSync, chmodSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Runaway } from "../../model/outcome.js";
import type { WorkDone } from "../../model/work.js";
import { compiledFile } from "../../system/package-root.js";
import type { Budget } from "./budget.js";
import type { Copy } from "./copy.js";
import { workIn } from "./counted-work.js";
import { AppendedFile } from "../appended-file.js";
import { JournalReader } from "./journal.js";
import { Launch } from "./launch.js";
import { LINES_VARIABLE, WORK_VARIABLE, type Job, type JournalEvent } from "./protocol.js";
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

export interface Plan extends Omit<Job, "key" | "journal" | "shortenSignal" | "root"> {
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

/** Follows the events of one launch. */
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

  take(event: JournalEvent): Ending | undefined {
    const { position } = this;
    // Vitest goes on to the next file when a worker has died.
    if (event.type === "load" && position && position.keys?.length !== 0) return "crash";
    this.events.push(event);
    if (event.type === "end") return position ? "crash" : "done";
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

export async function attempt(
  { settings, sandbox, deadline }: Conditions,
  copy: Copy,
  plan: Plan,
  budget: Budget,
): Promise<Attempt> {
  const key = randomBytes(32).toString("hex");
  const fileFor = (name: string): string =>
    path.join(copy.folder, `${name}-${randomBytes(8).toString("hex")}`);
  const [journal, lines] = [new AppendedFile(fileFor("journal")), new AppendedFile(fileFor("lines"))];
  const [shortenSignal, jobFolder] = [fileFor("shorten"), fileFor("job")];
  const job: Job = { ...plan, key, journal: journal.path, shortenSignal, root: copy.root };
  mkdirSync(jobFolder);
  chmodSync(jobFolder, 0o777);
  writeFileSync(path.join(jobFolder, "job.json"), JSON.stringify(job));
  writeFileSync(shortenSignal, budget.shortensTime ? "!" : "");
  const lineProbe = {
    [LINES_VARIABLE]: lines.path,
    NODE_OPTIONS: `--require ${JSON.stringify(inside("line-probe.cjs"))}`,
  };
  const workProbe = plan.mostWork !== undefined && {
    [WORK_VARIABLE]: JSON.stringify({ file: lines.path, most: plan.mostWork }),
    NODE_OPTIONS: `--require ${JSON.stringify(inside("work-probe.cjs"))}`,
  };
  const launch = new Launch(settings, sandbox, copy, {
    run: nodeArguments(settings, path.join(jobFolder, "job.json")),
    env: {
      ...(/^(vitest|jest)$/.test(settings.project.framework) && {
        NODE_ENV: settings.project.env.NODE_ENV ?? "test",
      }),
      ...(plan.hasLineProbes && lineProbe),
      ...workProbe,
    },
    readable: [shortenSignal],
    writable: [journal.path, lines.path, jobFolder],
  });
  const watchdog = new Watchdog(
    launch,
    { megabytes: megabytesInAll(settings), endsAt: deadline.endsAt },
    STARTING,
  );
  const follower = new Follower(plan, launch, watchdog, budget);
  const reader = new JournalReader(key);
  let isShortened = budget.shortensTime;
  const look = (): Ending | undefined => {
    for (const event of reader.eventsIn(journal.newLines())) {
      const ending = follower.take(event);
      if (ending) return ending;
    }
    if (!isShortened && budget.shortensTime) appendFileSync(shortenSignal, "!");
    isShortened = budget.shortensTime;
    return reader.isBroken || journal.isFull ? "crash" : undefined;
  };
  try {
    const ending = await watchdog.watch(look, (limit) => follower.excuse(limit)).finally(() => launch.end());
    const { output } = launch;
    const { events, position } = follower;
    const hasCrashed = ending === "exit" || ending === "crash";
    const crash = OUT_OF_MEMORY.test(output) ? "memory" : "crash";
    return {
      events,
      position,
      output,
      ending: hasCrashed ? crash : ending,
      ...(workProbe
        ? { lines: [], work: workIn(lines.newLines()) }
        : { lines: lines.newLines().map(Number) }),
    };
  } finally {
    journal.close();
    lines.close();
  }
}
