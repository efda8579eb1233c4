import { writeSync } from "node:fs";
import { setImmediate as nextMacrotask } from "node:timers/promises";
import { seededRandom } from "../../../model/seeded-random.js";
import { JOURNAL_DESCRIPTOR, type Allowance, type JournalEvent } from "../protocol.js";
import type { Failure, Outcome } from "../../../model/outcome.js";
import { Clock, forwardingDate } from "./clock.js";
import { Cloner } from "./clone.js";
import { describeFailure } from "./failure.js";
import { Guard } from "./guard.js";
import type { Realm } from "./harden.js";
import { Log } from "./log.js";
import { Meter } from "./meter.js";
import { sourceScope, type BaseGlobals } from "./source-scope.js";
import { forgetTraces } from "./stacks.js";
import { Timers } from "./timers.js";

const STACK_FRAMES = 40;
const REFUSALS_RECORDED = 20;

/** The globals, clock and meter of one context. They are reset for each run of a file, so no run can signal to the next. */
export class Runtime extends Guard {
  readonly describeFailure: (thrown: unknown) => Failure = describeFailure;
  readonly suspects: Set<string>;
  /** The genuine `asymmetricMatch` methods, which may decide a comparison. */
  readonly genuineMatchers: WeakSet<object> = new WeakSet();
  readonly #realm: Realm;
  readonly #clock: Clock = new Clock();
  readonly #timers: Timers = new Timers(this.#clock);
  readonly #log: Log = new Log();
  readonly #cloner: Cloner;
  readonly #base: BaseGlobals;
  #random: () => number = seededRandom(0);
  #step: { timerMark: number; started: number } = { timerMark: 0, started: 0 };

  constructor(realm: Realm) {
    const suspects = new Set<string>();
    let refusals = 0;
    super(
      realm,
      new Meter(suspects, () => new realm.Error("Stopped: the code ran for too long")),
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
  }

  record(event: JournalEvent): void {
    const line = Buffer.from(`${JSON.stringify(event)}\n`);
    for (let written = 0; written < line.length;) written += writeSync(JOURNAL_DESCRIPTOR, line, written);
  }

  reset(mutant: number | undefined): void {
    const realm = this.#realm;
    const { Math: baseMath, Date: baseDate } = this.#base;
    this.#timers.reset();
    this.#clock.reset();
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

  /** A step is the loading of a file, the set-up of a suite, or a test. A quiet one keeps no output or frames. */
  beginStep(allowance: Allowance, seed: number, outputCharacters: number | undefined): void {
    this.#realm.Error.stackTraceLimit = Error.stackTraceLimit =
      outputCharacters === undefined ? 0 : STACK_FRAMES;
    this.#random = seededRandom(seed);
    this.#log.begin(outputCharacters ?? 0);
    this.meter.refuel(allowance);
    this.#step = { timerMark: this.#timers.mark, started: performance.now() };
  }

  /** Ends what a test left running. An endless chain of promises then stalls this test, not a later one. */
  async settle(): Promise<void> {
    this.#timers.isPaused = true;
    await nextMacrotask();
    this.#timers.isPaused = false;
    this.#timers.cancelFrom(this.#step.timerMark);
  }

  /** What the step used and printed. */
  get measures(): Omit<Outcome, "status"> {
    const milliseconds = Math.ceil(performance.now() - this.#step.started);
    return { runaway: this.meter.runaway, steps: this.meter.steps, milliseconds, ...this.#log.kept };
  }

  close(): void {
    this.#timers.reset();
    this.#cloner.close();
    this.record({ type: "end" });
  }
}
