import { fork, type ChildProcess } from "node:child_process";
import { GraderError, InputError } from "../model/errors.js";
import { onInterrupt } from "./interrupt.js";
import { compiledFile } from "./package-root.js";
import type { Call, Handlers, Reply } from "./serve.js";
import { limitTime } from "./time-limit.js";
import { LARGE_YOUNG_GENERATION, OPTIMISE_LATE, startingHeap } from "./v8-flags.js";

export interface ChildOptions {
  heapMegabytes: number;
  /** Called at each start. By default the child inherits the environment. */
  environment?: () => NodeJS.ProcessEnv;
  /** Called whenever the child exits, for any reason. */
  onExit?: () => void;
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

interface Running {
  child: ChildProcess;
  ended: Promise<void>;
  waiting: Map<number, (reply: Reply | ChildDied) => void>;
  isClosing?: boolean;
  mayBeStarved?: boolean;
}

function killTree(child: ChildProcess): void {
  try {
    // On Windows, Node puts children in a job that ends with their parent.
    if (HAS_PROCESS_GROUPS && child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
    else child.kill("SIGKILL");
  } catch {
    // The process has already ended.
  }
}

/** Calls the functions that a child process passes to `serve`. A dead child is replaced at the next call. */
export class ChildService<Api extends Handlers<Api>> {
  #running: Running | undefined;
  #nextId: number = 0;

  /** `entry` is a compiled module, such as `analysis/analyst-process.js`. */
  constructor(
    private readonly entry: string,
    private readonly options: ChildOptions,
  ) {}

  /** Starts the child ahead of its first call. */
  warmUp(): void {
    this.#running ??= this.#start();
  }

  call<Method extends keyof Api & string>(
    method: Method,
    request: Parameters<Api[Method]>[0],
    seconds?: number,
  ): Promise<Awaited<ReturnType<Api[Method]>>> {
    const running = (this.#running ??= this.#start());
    const { child, waiting } = running;
    const call: Call = { id: this.#nextId++, method, request };
    return new Promise((resolve, reject) => {
      const overrun = (byTheClock: boolean): void => {
        running.mayBeStarved = byTheClock;
        killTree(child);
      };
      const liftLimit = seconds === undefined ? undefined : limitTime(child.pid, seconds, overrun);
      waiting.set(call.id, (reply) => {
        liftLimit?.();
        waiting.delete(call.id);
        if (reply instanceof ChildDied) reject(reply);
        else if (!reply.error) resolve(reply.value as Awaited<ReturnType<Api[Method]>>);
        else reject(new (reply.error.isInputError ? InputError : GraderError)(reply.error.message));
      });
      // If sending fails, the child is about to exit, and its exit rejects the call.
      child.send(call, () => undefined);
    });
  }

  async close(): Promise<void> {
    if (!this.#running) return;
    const { child, ended } = this.#running;
    this.#running.isClosing = true;
    const timer = setTimeout(() => killTree(child), CLOSING_MILLISECONDS);
    if (child.connected) child.disconnect();
    await ended;
    clearTimeout(timer);
  }

  #start(): Running {
    const child = fork(compiledFile(this.entry), {
      // With its own process group, the child has time to clean up when our group is killed.
      detached: HAS_PROCESS_GROUPS,
      env: this.options.environment?.(),
      execArgv: [
        `--max-old-space-size=${this.options.heapMegabytes}`,
        startingHeap(this.options.heapMegabytes),
        LARGE_YOUNG_GENERATION,
        OPTIMISE_LATE.child,
        "--no-warnings",
      ],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    const cleanUp = (): void => {
      killTree(child);
      this.options.onExit?.();
    };
    const forget = onInterrupt(cleanUp);
    const waiting: Running["waiting"] = new Map();
    let stderr = "";
    child.stderr?.on("data", (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-STDERR_KEPT)));
    child.on("message", (reply: Reply) => waiting.get(reply.id)?.(reply));
    const ended = new Promise<string>((resolve) => {
      child.once("exit", (code, signal) => resolve(signal ?? `exit code ${code}`));
      child.once("error", (error) => resolve(error.message));
    }).then((how) => {
      const death = new ChildDied(`The process ${this.entry} ended (${how}). ${stderr}`.trim());
      death.wasClosed = this.#running?.isClosing === true;
      death.mayBeStarved = this.#running?.mayBeStarved === true;
      this.#running = undefined;
      forget();
      cleanUp();
      for (const answer of [...waiting.values()]) answer(death);
    });
    return { child, ended, waiting };
  }
}
