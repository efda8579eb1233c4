import { writeSync } from "node:fs";
import { setImmediate as nextMacrotask } from "node:timers/promises";
import { seededRandom } from "../../../model/seeded-random.js";
import { JOURNAL_DESCRIPTOR, type Allowance, type JournalEvent } from "../protocol.js";
import type { Failure, Outcome } from "../../../model/outcome.js";
import { WORK_PROBE, type WorkDone } from "../../../model/work.js";
import { WorkCounter } from "../../work-counter.js";
import { Clock, forwardingDate } from "./clock.js";
import { Cloner } from "./clone.js";
import { describeFailure, isFailedAssertion } from "./failure.js";
import { Guard } from "./guard.js";
import type { Realm } from "./harden.js";
import { LineTracker } from "./lines.js";
import { Log } from "./log.js";
import { Meter } from "./meter.js";
import { sourceScope, type BaseGlobals } from "./source-scope.js";
import { forgetTraces } from "./stacks.js";
import { Timers } from "./timers.js";

const STACK_FRAMES = 40;
const REFUSALS_RECORDED = 20;
/** An interval never runs out, so only this many of the timers that a test left behind are fired. */
const MOST_LEFT_TIMERS = 100;
/** This is taken before the realm is hardened, which hides the bodies of functions. */
const textOfFunction = Reflect.get(Function.prototype, "toString");
const UNCAUGHT = ["uncaughtException", "unhandledRejection"];

interface Measures extends Pick<Outcome, "runaway" | "logs" | "droppedCharacters"> {
  cost: Pick<Outcome, "steps" | "milliseconds" | "processorMilliseconds">;
}

interface Step {
  isTest: boolean;
  timerMark: number;
  started: number;
  processorAtStart: number;
}

function processorMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The globals, clock and meter of one context. They are reset for each run of a file, so no run can signal to the next. */
export class Runtime extends Guard {
  readonly describeFailure: (thrown: unknown) => Failure = describeFailure;
  readonly suspects: Set<string>;
  readonly lines: LineTracker = new LineTracker();
  /** The genuine `asymmetricMatch` methods, which may decide a comparison. */
  readonly genuineMatchers: WeakSet<object> = new WeakSet();
  /** The checks that a student's test has made. The narrow `vitest` and `host/count-checks.ts` add to it. */
  assertions: number = 0;
  /** The first failed assertion of this step that nothing caught, such as one in a `then` with no `await`. */
  uncaughtAssertion: unknown;
  readonly #onUncaught = (thrown: unknown): void => {
    if (isFailedAssertion(thrown)) this.uncaughtAssertion ??= thrown;
  };
  readonly #realm: Realm;
  readonly #clock: Clock = new Clock();
  readonly #timers: Timers = new Timers(this.#clock);
  readonly #log: Log = new Log();
  readonly #cloner: Cloner;
  readonly #base: BaseGlobals;
  #counter: WorkCounter | undefined;
  #unwritten: string = "";
  #random: () => number = seededRandom(0);
  #step: Step = { isTest: false, timerMark: 0, started: 0, processorAtStart: 0 };
  /** The most steps that loading the present file, or one of its hooks, has taken. */
  #setUpSteps: number = 0;

  constructor(realm: Realm) {
    const suspects = new Set<string>();
    let refusals = 0;
    super(
      realm,
      new Meter(suspects, {
        stopSignal: () => new realm.Error("Stopped: the code ran for too long"),
        secondsUsed: () => (processorMilliseconds() - this.#step.processorAtStart) / 1000,
        onStop: (seconds) => this.record({ type: "stop", seconds }),
      }),
      (failure) => {
        if (refusals++ < REFUSALS_RECORDED) this.record({ type: "refusal", failure });
      },
    );
    this.suspects = suspects;
    this.#realm = realm;
    this.#cloner = new Cloner(realm);
    this.#clock.install(realm);
    realm.Math.random = () => this.#random();
    this.#base = { Math: realm.Math, Date: realm.Date, Intl: realm.Intl };
    for (const event of UNCAUGHT) process.on(event, this.#onUncaught);
  }

  /** What `performance.now()` gives. It follows `Date`, so it is the same in every run. */
  get elapsedMilliseconds(): number {
    this.#base.Date.now();
    return this.#clock.elapsed;
  }

  /** Each write is a system call, so an event that another follows at once, with no code between, `mayWait` for it. */
  record(event: JournalEvent, mayWait: boolean = false): void {
    this.#unwritten += `${JSON.stringify(event)}\n`;
    if (mayWait) return;
    const line = Buffer.from(this.#unwritten);
    this.#unwritten = "";
    for (let written = 0; written < line.length;) written += writeSync(JOURNAL_DESCRIPTOR, line, written);
  }

  reset(mutant: number | undefined): void {
    const realm = this.#realm;
    const { Math: baseMath, Date: baseDate } = this.#base;
    this.#timers.reset();
    this.#clock.reset();
    this.#setUpSteps = 0;
    forgetTraces();
    const random = { value: () => this.#random(), writable: true, configurable: true };
    const globals = {
      ...this.#timers.newFunctions(),
      console: this.#log.newConsole(),
      Math: Object.create(baseMath, { random }) as Math,
      Date: forwardingDate(baseDate, () => baseDate),
      Intl: this.#base.Intl,
      queueMicrotask: (callback: () => void) => queueMicrotask(() => callback()),
      structuredClone: (value: unknown) => this.#cloner.clone(value),
    };
    Object.assign(realm, globals);
    this.beginFile(mutant, sourceScope(realm, this.#base));
    // This clears `RegExp.$1` and the other results of the last match.
    new realm.RegExp("").exec("");
  }

  /** Gives the file's run a new counter of work, or none. */
  countWork(most: number | undefined): void {
    this.#counter = most === undefined ? undefined : new WorkCounter(most, this.#realm.Error);
    Object.defineProperty(this.#realm, WORK_PROBE, { value: this.#counter?.probe, configurable: true });
  }

  get work(): WorkDone | undefined {
    return this.#counter?.read();
  }

  /** A step is the loading of a file, the set-up of a suite, or a test. A quiet one keeps no output or frames. */
  beginStep(allowance: Allowance, seed: number, outputCharacters: number | undefined, isTest: boolean): void {
    if (!this.#step.isTest) this.#setUpSteps = Math.max(this.#setUpSteps, this.meter.steps);
    this.#realm.Error.stackTraceLimit = Error.stackTraceLimit =
      outputCharacters === undefined ? 0 : STACK_FRAMES;
    this.#random = seededRandom(seed);
    this.uncaughtAssertion = undefined;
    this.#log.begin(outputCharacters ?? 0);
    this.meter.refuel(allowance);
    this.lines.take();
    this.#step = {
      isTest,
      timerMark: this.#timers.mark,
      started: performance.now(),
      processorAtStart: processorMilliseconds(),
    };
  }

  /**
   * Stops what a test left running, and gives the ids of its timers.
   * An endless chain of promises then stalls this test, not a later one.
   */
  async settle(): Promise<number[]> {
    this.#timers.isPaused = true;
    await nextMacrotask();
    this.#timers.isPaused = false;
    return this.#timers.stopFrom(this.#step.timerMark);
  }

  /** Fires the timers that a test left behind, and those that they start, without waiting for them. */
  async fireTimers(left: readonly number[]): Promise<void> {
    let started: number[] = [];
    for (let fired = 0; fired < MOST_LEFT_TIMERS && !this.meter.runaway; fired++) {
      try {
        if (!this.#timers.fireFirst([...left, ...started])) return;
      } catch (thrown) {
        this.#onUncaught(thrown);
      }
      started = await this.settle();
    }
  }

  /** For recording a test's callback. Tested code cannot reach the runtime. */
  codeOf(callback: object): string {
    return textOfFunction.call(callback);
  }

  /** The time on the grader's clock. */
  get elapsed(): number {
    return this.#clock.elapsed;
  }

  get hasUnawaited(): boolean {
    return this.#log.hasUnawaited;
  }

  /** What the step used and printed. */
  get measures(): Measures {
    const cost = {
      // Another solution may do in the test what this one does as it loads or in a hook.
      steps: this.meter.steps + this.#setUpSteps,
      milliseconds: Math.ceil(performance.now() - this.#step.started),
      processorMilliseconds: processorMilliseconds() - this.#step.processorAtStart,
    };
    return { runaway: this.meter.runaway, cost, ...this.#log.kept };
  }

  close(): void {
    for (const event of UNCAUGHT) process.off(event, this.#onUncaught);
    this.#timers.reset();
    this.#cloner.close();
    this.record({ type: "end" });
  }
}
