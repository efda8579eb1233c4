import { fork, type ChildProcess } from "node:child_process";
import path from "node:path";
import { GraderError, InputError } from "../model/errors.js";
import { onInterrupt } from "./interrupt.js";
import { compiledFile, PACKAGE_ROOT } from "./package-root.js";
import type { Call, Reply } from "./serve.js";
import { limitTime } from "./time-limit.js";
import { LARGE_YOUNG_GENERATION, OPTIMISE_LATE, startingHeap } from "./v8-flags.js";

/** All that decides how a child is started. */
export interface ChildKind {
  /** A compiled module, such as `analysis/analyst-process.js`. */
  entry: string;
  heapMegabytes: number;
  /** By default the child inherits the environment. */
  environment?: NodeJS.ProcessEnv;
}

/** The child crashed, was killed, or overran its time. */
export class ChildDied extends GraderError {
  /** It was ended on purpose, so nobody should start it again. */
  wasClosed: boolean = false;
  /** Its time ran out by the wall clock, so a busy machine may be the cause. */
  mayBeStarved: boolean = false;
}

const STDERR_KEPT = 2000;
const CLOSING_MILLISECONDS = 3000;
const HAS_PROCESS_GROUPS = process.platform !== "win32";

/** One child process that answers calls through `serve`. */
export class Child {
  /** Called when the child has exited, or is killed because this process ends. */
  onExit: (() => void) | undefined;
  readonly #process: ChildProcess;
  readonly #ended: Promise<void>;
  readonly #waiting: Map<number, (reply: Reply | ChildDied) => void> = new Map();
  #nextId: number = 0;
  #isClosing: boolean = false;
  #mayBeStarved: boolean = false;

  constructor({ entry, heapMegabytes, environment }: ChildKind) {
    const child = (this.#process = fork(compiledFile(entry), {
      // With its own process group, the child has time to clean up when our group is killed.
      detached: HAS_PROCESS_GROUPS,
      // The present folder may be removed while the child lives.
      cwd: path.parse(PACKAGE_ROOT).root,
      env: environment,
      execArgv: [
        `--max-old-space-size=${heapMegabytes}`,
        startingHeap(heapMegabytes),
        LARGE_YOUNG_GENERATION,
        OPTIMISE_LATE.child,
        "--no-warnings",
      ],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    }));
    const cleanUp = (): void => {
      this.#killTree();
      this.onExit?.();
    };
    const forget = onInterrupt(cleanUp);
    let stderr = "";
    child.stderr?.on("data", (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-STDERR_KEPT)));
    child.on("message", (reply: Reply) => this.#waiting.get(reply.id)?.(reply));
    this.#ended = new Promise<string>((resolve) => {
      child.once("exit", (code, signal) => resolve(signal ?? `exit code ${code}`));
      child.once("error", (error) => resolve(error.message));
    }).then((how) => {
      const death = new ChildDied(`The process ${entry} ended (${how}). ${stderr}`.trim());
      death.wasClosed = this.#isClosing;
      death.mayBeStarved = this.#mayBeStarved;
      forget();
      cleanUp();
      for (const answer of [...this.#waiting.values()]) answer(death);
    });
  }

  get isBusy(): boolean {
    return this.#waiting.size > 0;
  }

  call(method: string, request: unknown, seconds?: number): Promise<unknown> {
    const call: Call = { id: this.#nextId++, method, request };
    return new Promise((resolve, reject) => {
      const overrun = (byTheClock: boolean): void => {
        this.#mayBeStarved = byTheClock;
        this.#killTree();
      };
      const liftLimit = seconds === undefined ? undefined : limitTime(this.#process.pid, seconds, overrun);
      this.#waiting.set(call.id, (reply) => {
        liftLimit?.();
        this.#waiting.delete(call.id);
        if (reply instanceof ChildDied) reject(reply);
        else if (!reply.error) resolve(reply.value);
        else reject(new (reply.error.isInputError ? InputError : GraderError)(reply.error.message));
      });
      // If sending fails, the child is about to exit, and its exit rejects the call.
      this.#process.send(call, () => undefined);
    });
  }

  /** Gives the child a moment to clean up. */
  async close(): Promise<void> {
    this.#isClosing = true;
    const timer = setTimeout(() => this.#killTree(), CLOSING_MILLISECONDS);
    if (this.#process.connected) this.#process.disconnect();
    await this.#ended;
    clearTimeout(timer);
  }

  kill(): Promise<void> {
    this.#killTree();
    return this.#ended;
  }

  #killTree(): void {
    const { pid } = this.#process;
    try {
      // On Windows, Node puts children in a job that ends with their parent.
      if (HAS_PROCESS_GROUPS && pid !== undefined) process.kill(-pid, "SIGKILL");
      else this.#process.kill("SIGKILL");
    } catch {
      // The process has already ended.
    }
  }
}
