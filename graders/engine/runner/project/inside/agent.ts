// The part of the runner that lives in the process of the tests. Each framework's adapter tells it what happens.
import { ChildProcess } from "node:child_process";
import { statSync } from "node:fs";
import type { CollectedTest } from "../../../model/outcome.js";
import { seededRandom } from "../../../model/seeded-random.js";
import { WORK_PROBE } from "../../../model/work.js";
import { hideFunctionBodies } from "../../function-text.js";
import { LINE_PROBE, LOOP_PROBE, TestKeys, type Allowance, type Job, type JobFile } from "../protocol.js";
import type { RawOutcome } from "../protocol.js";
import { callerIn, relativeTo } from "./callers.js";
import { watchComparisons } from "./fake-matchers.js";
import { hideSource } from "./hide-source.js";
import { journalWriter, type Write } from "./journal-writer.js";
import { awaitLaterJob } from "./later-job.js";
import { Lock, type Realm } from "./lock.js";
import { captureConsole, captureStreams, type Output } from "./output.js";
import { Step } from "./step.js";
import { describeThrown } from "./thrown.js";

/** The framework's own object for a test. */
type Handle = object;
export type TestFunction = (this: unknown, ...values: unknown[]) => unknown;

export interface Declared extends Pick<CollectedTest, "path" | "mode" | "hint"> {
  handle: Handle;
  /** Whether it passes when its function throws, as with `it.fails`. */
  mustThrow?: boolean;
}

export interface Verdict {
  status: "passed" | "failed" | "skipped";
  error?: unknown;
  assertions?: number;
}

const [sizeOf, Promises] = [statSync, Promise];
const exit = process.exit.bind(process);
/** How Vitest, Jest, Mocha and Node say that a time-out which a test set for itself has passed. */
const OWN_TIME_OUT = /^\w*:? ?"?((test|hook) timed out (in|after)|(exceeded )?timeout of) \d+ ?ms/i;

/** One run of one test file. */
export class FileRun {
  readonly #tests: Map<Handle, { key: string; mustThrow?: boolean; step?: Step; isWatched?: boolean }> =
    new Map();
  readonly #keys: TestKeys = new TestKeys();
  readonly #agent: Agent;
  readonly #file: JobFile;
  readonly #index: number;
  #declared: number = 0;
  #hasStopped: boolean = false;

  constructor(agent: Agent, file: JobFile, index: number) {
    [this.#agent, this.#file, this.#index] = [agent, file, index];
  }

  load(): void {
    this.#agent.write({ type: "load", file: this.#index });
    this.#agent.beginStep(this.#file.allowance, this.#file.path);
  }

  notLoaded(error: unknown): void {
    const outcome = this.#outcome(this.#agent.step, { status: "failed", error });
    this.#agent.write({ type: "not-loaded", file: this.#index, outcome: { ...outcome, during: "load" } });
    this.#tests.clear();
  }

  /** To be called as a test is declared. Source code could declare one too, to take the key of a real one. */
  get isDeclaring(): boolean {
    return this.#agent.caller === this.#file.path;
  }

  /** Lists tests. Those that `isOwn` denies come last in the choice of keys. */
  declare(declared: readonly Declared[], isOwn: (handle: Handle) => boolean = () => true): void {
    const { only, skip } = this.#file;
    const ordered = declared.toSorted((a, b) => Number(isOwn(b.handle)) - Number(isOwn(a.handle)));
    const names = new Map(ordered.map((test) => [test, this.#keys.next(test.path)]));
    const tests = declared.map((test): CollectedTest => {
      const { handle, path, mode, hint, mustThrow } = test;
      const position = { key: String(this.#declared++), path };
      const name = (!this.#agent.byStudent && names.get(test)) || position;
      if (mode === "run" && (only?.includes(name.key) ?? true) && !skip.includes(name.key))
        this.#tests.set(handle, { key: name.key, mustThrow });
      return { ...name, mode, hint: typeof hint === "string" ? hint : undefined };
    });
    this.#agent.write({ type: "tests", file: this.#index, tests });
  }

  /** Whether the test is to run, and has no outcome yet. */
  wants(handle: Handle): boolean {
    const test = this.#tests.get(handle);
    return test !== undefined && (!this.#hasStopped || test.step !== undefined);
  }

  /** A test begins, with its `beforeEach` hooks. A second call does nothing. */
  enter(handle: Handle): void {
    const test = this.#tests.get(handle);
    if (!test || test.step) return;
    const { allowances, allowance } = this.#file;
    const own = Object.hasOwn(allowances, test.key) ? allowances[test.key] : undefined;
    test.step = this.#enter([test.key], own ?? allowance);
  }

  /** A hook begins that runs once for these tests. With none, it runs after them. */
  enterHook(handles: readonly Handle[]): void {
    this.#enter(this.#keysOf(handles), this.#file.allowance, "set-up");
  }

  /** Wraps a test's function or a hook, to end its wait in time and to see for itself how it ends. */
  watched(work: TestFunction, handle?: Handle, takesCallback: boolean = false): TestFunction {
    const agent = this.#agent;
    const test = handle && this.#tests.get(handle);
    if (test) test.isWatched = true;
    const wrapper: TestFunction = function (...values) {
      const { step } = agent;
      const note = (ending: Step["ending"]): void => void (test && (step.ending = ending));
      if (takesCallback) {
        const done = values.pop() as TestFunction;
        const cancel = step.whenOverdue(done);
        agent.onNextStep(cancel);
        const ourDone = (error?: unknown): unknown => {
          cancel();
          note(error ? { error } : "returned");
          return done(error);
        };
        return work.call(this, ...values, Object.assign(ourDone, done));
      }
      return new Promises((resolve, reject) => {
        const cancel = step.whenOverdue(reject);
        agent.onNextStep(cancel);
        void (async () => {
          try {
            const result = work.apply(this, values);
            const isPromise = typeof (result as PromiseLike<unknown> | undefined)?.then === "function";
            const value: unknown = isPromise ? await result : undefined;
            note("returned");
            resolve(value);
          } catch (error) {
            note({ error });
            // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- it is passed on as it was thrown
            reject(error);
          } finally {
            cancel();
          }
        })();
      });
    };
    return Object.defineProperty(wrapper, "length", { value: work.length });
  }

  finish(handle: Handle, verdict: Verdict): void {
    const test = this.#tests.get(handle);
    if (!test) return;
    const { step = this.#agent.step, mustThrow, isWatched, key } = test;
    if (this.#agent.lock.hasChangedWatched())
      step.fatal ??= new Error("A built-in that the tests rely on has been replaced.");
    const threw = typeof step.ending === "object" ? step.ending : undefined;
    const isBelied = isWatched && !mustThrow && verdict.status === "passed" && step.ending !== "returned";
    const error = (!mustThrow && threw?.error) || verdict.error;
    const status = isBelied ? "failed" : verdict.status;
    this.#record([handle], [key], this.#outcome(step, { ...verdict, status, error }));
  }

  /** Fails those of the tests that have no outcome yet, because a hook of theirs has failed. */
  failSetUp(handles: readonly Handle[], error: unknown): void {
    const keys = this.#keysOf(handles);
    const outcome = this.#outcome(this.#agent.step, { status: "failed", error });
    if (keys.length > 0) this.#record(handles, keys, { ...outcome, during: "set-up" });
  }

  stray(error: unknown, name?: string): void {
    if (error === this.#agent.exitOfTests) return;
    this.#agent.write({ type: "stray", file: this.#index, name, thrown: describeThrown(error) });
  }

  end(): void {
    this.#agent.write({ type: "file-end", file: this.#index });
  }

  #keysOf(handles: readonly Handle[]): string[] {
    return handles.flatMap((handle) => (this.wants(handle) ? (this.#tests.get(handle)?.key ?? []) : []));
  }

  #enter(keys: string[], allowance: Allowance, during?: "set-up"): Step {
    const step = this.#agent.beginStep(allowance, `${this.#file.path} ${during} ${keys[0]}`);
    const { seconds, isShort } = step.limits;
    this.#agent.write({ type: "enter", file: this.#index, keys, during, seconds, isShort });
    return step;
  }

  #outcome(step: Step, { status, error, assertions }: Verdict): RawOutcome {
    if (status !== "failed" && !step.stopped && !step.fatal) return { status, assertions, ...step.end() };
    const cause = step.fatal ?? error;
    const thrown = cause === undefined ? undefined : describeThrown(cause);
    const ownTimeOut = OWN_TIME_OUT.test(thrown?.message ?? "") ? ({ limit: "clock" } as const) : undefined;
    return {
      status: "failed",
      thrown,
      runaway: ownTimeOut,
      ...step.stopped,
      ...step.output.kept,
      ...step.end(),
    };
  }

  #record(handles: readonly Handle[], keys: string[], outcome: RawOutcome): void {
    for (const handle of handles) this.#tests.delete(handle);
    this.#agent.write({ type: "outcome", file: this.#index, keys, outcome });
    if (outcome.status === "failed" && keys.some((key) => this.#file.stopAt.includes(key)))
      this.#hasStopped = true;
  }
}

export class Agent {
  readonly write: Write;
  readonly lock: Lock;
  readonly byStudent: boolean;
  step: Step;
  /** What `process.exit` threw when the tests themselves called it, as some do in their last hook. */
  exitOfTests: Error | undefined;
  readonly #job: Job;
  readonly #begun: Set<number> = new Set();
  #random: () => number = Math.random;
  #cancels: (() => void)[] = [];

  constructor(job: Job) {
    this.#job = job;
    this.byStudent = job.byStudent;
    this.write = journalWriter(job);
    this.lock = new Lock(job, this.write);
    this.step = this.beginStep({ seconds: Infinity, shortSeconds: Infinity }, "");
  }

  get caller(): string | undefined {
    return callerIn(this.#job.root);
  }

  /** Undefined for a file that is not in the job, or that has run already. */
  fileRun(absolutePath: string): FileRun | undefined {
    const index = this.#job.files.findIndex(({ path }) => path === relativeTo(this.#job.root, absolutePath));
    const file = this.#job.files[index];
    if (!file || this.#begun.has(index)) return undefined;
    this.#begun.add(index);
    return new FileRun(this, file, index);
  }

  /** Once every file has run, waits for the hidden tests, and says whether the job now holds them. */
  awaitLaterJob(): boolean {
    if (this.#begun.size < this.#job.files.length || !awaitLaterJob(this.#job, this.write)) return false;
    this.#begun.clear();
    return true;
  }

  beginStep({ seconds, shortSeconds }: Allowance, name: string): Step {
    const { shortenSignal, memoryMegabytes, outputCharacters, randomSeed } = this.#job;
    for (const cancel of this.#cancels.splice(0)) cancel();
    this.step?.end();
    // The seed comes from the test's name, so that it gets the same random numbers whichever others have run.
    this.#random = seededRandom(
      [...name].reduce((hash, each) => Math.imul(hash, 31) + each.charCodeAt(0), randomSeed),
    );
    const isShort = shortSeconds < seconds && sizeOf(shortenSignal).size > 0;
    const limits = { isShort, megabytes: memoryMegabytes, characters: outputCharacters };
    return (this.step = new Step({ ...limits, seconds: isShort ? shortSeconds : seconds }));
  }

  onNextStep(cancel: () => void): void {
    this.#cancels.push(cancel);
  }

  /** Readies the process, once, before any student code is loaded. */
  prepareProcess(): void {
    captureStreams(this.#print);
    const { write } = this;
    const prototype = ChildProcess.prototype as ChildProcess & { spawn: TestFunction };
    const { spawn } = prototype;
    prototype.spawn = function (options) {
      const result = spawn.call(this, options);
      const { pid } = this as ChildProcess;
      if (pid === undefined || !(options as { detached?: boolean }).detached) return result;
      write({ type: "detached", pid, isRunning: true });
      (this as ChildProcess).once("exit", () => write({ type: "detached", pid, isRunning: false }));
      return result;
    };
    if (this.#job.hidesSource) hideSource(this.#job);
    this.lock.node();
  }

  /** Readies the global object under which the tests run. */
  prepareRealm(realm: Realm, { hasOwnConsole }: { hasOwnConsole: boolean }): void {
    if (hasOwnConsole) captureConsole(realm.console, this.#print);
    realm.Math.random = () => this.#random();
    const probes = {
      [LOOP_PROBE]: (loop: number, isEntry?: number) => this.step.turn(loop, isEntry === 1),
      [LINE_PROBE]: Reflect.get(globalThis, LINE_PROBE) as unknown,
      [WORK_PROBE]: Reflect.get(globalThis, WORK_PROBE) as unknown,
    };
    for (const [name, value] of Object.entries(probes)) Reflect.defineProperty(realm, name, { value });
    if (realm === globalThis) return;
    if (this.#job.hidesSource) hideFunctionBodies(realm);
    this.lock.builtIns(realm);
  }

  /** Fails a test in which the code under test has answered with something like `expect.anything()`. */
  refuseMatchersIn(matchers: object, receivedBy: Parameters<typeof watchComparisons>[1]): void {
    watchComparisons(matchers, receivedBy, () => {
      this.step.fatal ??= new Error(
        "The value that was checked holds a matcher, which would equal anything.",
      );
    });
  }

  /** Makes `process.exit` fail the test that calls it, as it does under Vitest, so that nothing has to start again. */
  catchExit(target: NodeJS.Process): void {
    target.exit = (code) => {
      const error = new Error(`process.exit(${code ?? ""}) was called, which would end all the tests.`);
      if (this.#job.trusted.includes(this.caller ?? "")) this.exitOfTests = error;
      else this.step.fatal ??= error;
      throw error;
    };
  }

  /** Ends the process, whatever the tests have left open. */
  end(): never {
    this.write({ type: "end" });
    // Windows can end a process together with all that it has started only while that process lives.
    if (process.platform === "win32") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10_000);
    return exit(0);
  }

  readonly #print: Output["add"] = (stream, values) => this.step.output.add(stream, values);
}
for (const { prototype } of [FileRun, Agent]) Object.freeze(prototype);
