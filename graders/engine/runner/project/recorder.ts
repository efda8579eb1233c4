// Turns the events of one start of the framework into the outcomes of its files.
import { filterFiles } from "../../model/files.js";
import type { CollectedTest, Failure, Outcome } from "../../model/outcome.js";
import { diagnosticsIn } from "./diagnostics.js";
import {
  failureOf,
  failureOfDiagnostic,
  framesIn,
  missingModuleBehind,
  syntaxErrorBehind,
} from "./failures.js";
import type { Progress } from "./progress.js";
import { STOPPED, type JournalEvent, type RawOutcome, type TypeCheck } from "./protocol.js";
import type { Prepared, SessionFiles } from "./session-files.js";

const MOST_TESTS_IN_A_FILE = 2000;

function refusal(what: string, frames: Failure["frames"] = []): Failure {
  const message = `Refused: ${what}.`;
  return { message, frames, violation: { kind: "refused", message } };
}

export class Recorder {
  readonly refusals: Failure[] = [];
  readonly #listed: Map<Progress, CollectedTest[]> = new Map();
  /** The key of the test that began last. */
  readonly #entered: Map<Progress, string | undefined> = new Map();
  /** Errors outside the tests. Node reports a test late, so they are blamed once all outcomes are in. */
  readonly #strays: { progress: Progress; outcome: Outcome; name?: string }[] = [];

  constructor(
    private readonly files: SessionFiles,
    private readonly runs: readonly Progress[],
    private readonly prepared: Prepared,
    private readonly root: string,
  ) {}

  async record(events: readonly JournalEvent[]): Promise<void> {
    for (const event of events) {
      const progress = "file" in event ? this.runs.at(event.file) : undefined;
      if (progress) await this.#recordFor(progress, event);
      else if (event.type === "type-check") this.#noteTypeCheck(event.check);
      else if (event.type === "refusal" && !this.files.secrecy.isSecret) {
        const frames = framesIn(event.stack, this.root, this.files.texts, this.prepared.build.made);
        this.refusals.push(refusal(`${event.what} is not allowed, and had no effect`, frames));
      }
    }
    for (const { progress, outcome, name } of this.#strays) {
      // Stopping a test can throw in its timers too.
      const isPaidFor =
        outcome.failure?.message.includes(STOPPED) &&
        [...progress.outcomes.values()].some(({ runaway }) => runaway);
      if (!isPaidFor) progress.failLatest(outcome, name);
    }
    for (const progress of this.runs) {
      progress.toLocate = undefined;
      if (progress.tests.length <= MOST_TESTS_IN_A_FILE) continue;
      progress.tests = [];
      progress.failWhole({
        status: "failed",
        during: "load",
        failure: refusal(`a file may hold at most ${MOST_TESTS_IN_A_FILE} tests`),
      });
    }
  }

  /** Names the cause of a file that does not load, where the framework's words or the source show it. */
  async notLoaded({ run }: Progress, raw: RawOutcome): Promise<Outcome> {
    const { texts, secrecy, input } = this.files;
    const outcome = this.#outcomeOf(raw);
    const { failure, runaway } = outcome;
    if (!failure || runaway) return outcome;
    const { message = "", stack = "" } = raw.thrown ?? {};
    const outlines = await input.memory.outlines.of(filterFiles(texts, secrecy.isOpen));
    const diagnostic = diagnosticsIn(message, this.root).find(
      ({ file = "", line }) => Object.hasOwn(texts, file) && line <= (texts[file]?.split("\n").length ?? 0),
    );
    const violation =
      syntaxErrorBehind(failure, `${message}\n${stack}`.replaceAll("\\", "/"), run.file, outlines) ??
      (diagnostic && failureOfDiagnostic(diagnostic, secrecy).violation) ??
      missingModuleBehind(failure, texts, secrecy);
    return { ...outcome, failure: { ...failure, violation } };
  }

  async #recordFor(progress: Progress, event: JournalEvent): Promise<void> {
    if (event.type === "tests") {
      const tests = (this.#listed.get(progress) ?? []).concat(event.tests);
      this.#listed.set(progress, tests);
      if (tests.length >= progress.tests.length) progress.tests = tests;
    } else if (event.type === "enter" && !event.during) this.#entered.set(progress, event.keys[0]);
    else if (event.type === "file-end") progress.hasEnded = true;
    else if (event.type === "not-loaded") progress.failWhole(await this.notLoaded(progress, event.outcome));
    else if (event.type === "outcome") {
      const outcome = this.#outcomeOf(event.outcome);
      const { loop, turns } = outcome.runaway ?? {};
      for (const key of event.keys) {
        const known = progress.outcomes.get(key);
        if (!known) progress.outcomes.set(key, outcome);
        else if (known.runaway && progress.toLocate === key) Object.assign(known.runaway, { loop, turns });
      }
    } else if (event.type === "stray") {
      const outcome = this.#outcomeOf({ status: "failed", thrown: event.thrown });
      this.#strays.push({ progress, outcome, name: event.name ?? this.#entered.get(progress) });
    }
  }

  #noteTypeCheck(check: TypeCheck): void {
    for (const [index, progress] of this.runs.entries()) {
      if (!check.checked.includes(index)) continue;
      progress.typeCheck = check;
      progress.hasEnded ||= !check.alsoRun.includes(index);
    }
  }

  #outcomeOf({ thrown, loop, runaway, ...outcome }: RawOutcome): Outcome {
    const { loops, build } = this.prepared;
    const place = loops[loop ?? 0];
    return {
      ...outcome,
      runaway: runaway && {
        ...runaway,
        loop: place && `${place.file}:${place.line}`,
        turns: place && runaway.turns,
      },
      failure: thrown && failureOf(thrown, this.root, this.files.texts, build.made),
    };
  }
}
