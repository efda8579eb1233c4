import { spawn, type ChildProcess } from "node:child_process";
import path from "node:path";
import type { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { compiledFile } from "../../../system/package-root.js";
import { LARGE_YOUNG_GENERATION, OPTIMISE_LATE, startingHeap } from "../../../system/v8-flags.js";
import type { WorkerSettings } from "../worker/entry.js";
import { VITEST_FOLDER } from "../../isolation.js";
import { JournalFile } from "./journal-file.js";
import { INFO_DESCRIPTOR, sandboxedNode } from "./sandbox.js";
import type { Sandbox } from "../protocol.js";

const STDERR_KEPT = 4000;
/** The rest of the memory limit is for Node itself and for buffers. */
const HEAP_SHARE = 0.6;

export interface WorkerOptions {
  sandbox: Sandbox;
  forCoverage: boolean;
  memoryMegabytes: number;
}

/** One process that runs student code. It serves one submission, and may be started ahead of it. */
export class WorkerProcess {
  readonly child: ChildProcess;
  readonly journal: JournalFile = new JournalFile();
  /** False if it ended before it could take work. */
  readonly ready: Promise<boolean>;
  /** Settles once it has ended. */
  readonly closed: Promise<void>;
  /** Node's own id, which under bubblewrap is not the child's. */
  pid: number | undefined;
  stderr: string = "";
  isAlive: boolean = true;

  constructor({ sandbox, forCoverage, memoryMegabytes }: WorkerOptions) {
    const vitestUrl = pathToFileURL(VITEST_FOLDER + path.sep).href;
    const settings: WorkerSettings = { vitestUrl, readable: sandbox.readable, network: sandbox.network };
    const [command, parameters] = sandboxedNode(sandbox, forCoverage, [
      `--max-old-space-size=${Math.floor(memoryMegabytes * HEAP_SHARE)}`,
      startingHeap(memoryMegabytes),
      LARGE_YOUNG_GENERATION,
      "--single-threaded-gc",
      OPTIMISE_LATE.worker,
      ...["--experimental-vm-modules", "--experimental-import-meta-resolve", "--no-warnings"],
      ...[compiledFile("runner/fast/worker/entry.js"), JSON.stringify(settings)],
    ]);
    const isWrapped = sandbox.layers.includes("bubblewrap");
    this.child = spawn(command, parameters, {
      ...sandbox.user,
      cwd: path.parse(VITEST_FOLDER).root,
      // The same zone and language on every machine. The PATH is only for finding bubblewrap.
      env: {
        TZ: "UTC",
        LC_ALL: "en_US.UTF-8",
        NO_COLOR: "1",
        ...(isWrapped ? { PATH: process.env.PATH } : {}),
      },
      serialization: "advanced",
      stdio: [
        "ignore",
        "ignore",
        "pipe",
        this.journal.descriptor,
        "ipc",
        ...(isWrapped ? ["pipe" as const] : []),
      ],
      windowsHide: true,
    });
    const streams = this.child.stdio as unknown as Readable[];
    this.pid = this.child.pid;
    let info = "";
    streams[INFO_DESCRIPTOR]?.on("data", (chunk: Buffer) => {
      info += chunk.toString();
      this.pid = Number(/"child-pid": *(\d+)\D/.exec(info)?.[1] ?? this.pid);
    });
    this.child.stderr?.on(
      "data",
      (chunk: Buffer) => (this.stderr = (this.stderr + chunk.toString()).slice(0, STDERR_KEPT)),
    );
    this.child
      .on("error", (error) => (this.stderr += error.message))
      .on("exit", () => (this.isAlive = false));
    this.child.once("close", () => this.journal.close());
    this.closed = new Promise((resolve) => this.child.once("close", () => resolve()));
    this.ready = new Promise((resolve) =>
      this.child.once("message", () => resolve(true)).once("close", () => resolve(false)),
    );
  }

  kill(): void {
    this.isAlive = false;
    this.child.kill("SIGKILL");
  }
}
