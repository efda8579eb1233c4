import { fork, type ChildProcess } from "node:child_process";
import { constants, setPriority } from "node:os";
import path from "node:path";
import { compiledFile } from "../../system/package-root.js";

/** Has another process rewrite the class's files, which takes seconds for a large class. */
export class BackgroundPublisher {
  #running: { child: ChildProcess; ended: Promise<void> } | undefined;
  readonly #told: Set<string> = new Set();

  constructor(
    private readonly root: string,
    private readonly tell: (news: string) => void,
    private readonly onPublished: () => void,
  ) {}

  request(): void {
    if (this.#running) this.#running.child.send("publish", () => undefined);
    else this.#start();
  }

  /** Waits for the last pass. Gives whether there was any. */
  async close(): Promise<boolean> {
    if (!this.#running) return false;
    const { child, ended } = this.#running;
    if (child.connected) child.disconnect();
    await ended;
    return true;
  }

  #start(): void {
    const child = fork(compiledFile("grading/marking/publish-process.js"), [path.resolve(this.root)], {
      // In a group of its own, it is spared the Ctrl+C that ends the session.
      detached: true,
      execArgv: ["--no-warnings"],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      ...{ windowsHide: true },
    });
    child.once("spawn", () => {
      try {
        if (child.pid !== undefined) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
      } catch {
        // It already runs at a lower priority, which only an administrator may raise.
      }
    });
    child.on("message", (news: string[]) => {
      for (const each of news) if (!this.#told.has(each)) this.tell(each);
      for (const each of news) this.#told.add(each);
      this.onPublished();
    });
    const ended = new Promise<void>((resolve) => {
      child.once("exit", () => resolve()).once("error", () => resolve());
    }).then(() => (this.#running = undefined));
    this.#running = { child, ended };
  }
}
