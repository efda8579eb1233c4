import { spawn, type ChildProcess } from "node:child_process";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { onInterrupt } from "../../system/interrupt.js";
import { nodeProgram } from "../isolation.js";
import type { Copy } from "./copy.js";
import { killProcess, ProcessTree } from "./process-tree.js";
import { PROGRAM_FOLDERS, wrappingFor, type Sandbox } from "./sandbox.js";
import { megabytesInAll, nodeModulesOf, type ProjectSettings } from "./settings.js";

export interface Command {
  /** Arguments for Node, or a line for the shell. */
  run: readonly string[] | string;
  env?: Record<string, string>;
  readable?: string[];
  writable?: string[];
}

const OUTPUT_KEPT = 4 * 2 ** 20;
/** Windows cannot start programs without these. */
const WINDOWS_VARIABLES = ["SystemRoot", "SystemDrive", "ComSpec", "PATHEXT", "windir"];
/** Ends the whole group once the pipe from the grader closes, so that nothing outlives even a grader that is killed. */
const KEEPER = '(read line <&3; kill -9 0) >/dev/null 2>&1 & exec "$@" 3<&-';

function environmentFor(
  settings: ProjectSettings,
  copy: Copy,
  extra: Record<string, string> = {},
): NodeJS.ProcessEnv {
  const { env } = settings.project;
  const programs = [
    path.join(copy.root, "node_modules", ".bin"),
    path.dirname(nodeProgram()),
    process.env.PATH ?? "",
  ];
  const nodeOptions = [
    env.NODE_OPTIONS,
    `--max-old-space-size=${megabytesInAll(settings)}`,
    extra.NODE_OPTIONS,
  ];
  return {
    ...Object.fromEntries(WINDOWS_VARIABLES.map((name) => [name, process.env[name]])),
    // The same zone and language on every machine.
    ...{
      TZ: "UTC",
      LANG: "en_US.UTF-8",
      NO_COLOR: "1",
      npm_config_update_notifier: "false",
      npm_lifecycle_event: "test",
    },
    ...Object.fromEntries(["HOME", "TMPDIR", "TEMP", "TMP"].map((name) => [name, copy.temporary])),
    ...env,
    ...extra,
    PATH: [...programs, ...(process.platform === "win32" ? [] : PROGRAM_FOLDERS)].join(path.delimiter),
    NODE_OPTIONS: nodeOptions.filter(Boolean).join(" "),
  };
}

/** One command in a copy of the project, with all the processes that it starts. */
export class Launch {
  readonly tree: ProcessTree;
  /** Gives the exit code once the command's own process has ended. */
  readonly exited: Promise<number | undefined>;
  /** Processes that have left the command's group, by the ids that they have for the agent. */
  readonly detached: Set<number> = new Set();
  readonly #child: ChildProcess;
  readonly #closed: Promise<unknown>;
  readonly #cancelCleanUp: () => void;
  #output: string = "";

  constructor(
    settings: ProjectSettings,
    private readonly sandbox: Sandbox,
    copy: Copy,
    { run, env, readable = [], writable = [] }: Command,
  ) {
    const options = {
      ...sandbox.user,
      cwd: copy.root,
      env: environmentFor(settings, copy, env),
      windowsHide: true,
    };
    const command = typeof run === "string" ? ["/bin/sh", "-c", run] : [nodeProgram(), ...run];
    if (sandbox.wrapping) {
      const { root, temporary, locked, ownPackages } = copy;
      const places = { root, temporary, locked, writable, readable: [...readable, ownPackages] };
      const wrapping = wrappingFor(sandbox.wrapping, nodeModulesOf(settings), places);
      // With a shell as the first process, the system counts the time of all the others as the grader's.
      const inside = [
        "--setenv",
        "PATH",
        options.env.PATH ?? "",
        "--as-pid-1",
        "/bin/sh",
        "-c",
        '"$@"; exit',
        "sh",
      ];
      this.#child = spawn("bwrap", [...wrapping, ...inside, ...command], {
        ...options,
        cwd: "/",
        env: { ...options.env, PATH: process.env.PATH },
        stdio: ["ignore", "pipe", "pipe"],
      });
    } else if (process.platform !== "win32") {
      this.#child = spawn("/bin/sh", ["-c", KEEPER, "sh", ...command], {
        ...options,
        detached: true,
        stdio: ["ignore", "pipe", "pipe", "pipe"],
      });
    } else {
      const [program = "", ...args] = typeof run === "string" ? [run] : command;
      this.#child = spawn(program, args, {
        ...options,
        shell: typeof run === "string",
        stdio: ["ignore", "pipe", "pipe"],
      });
    }
    this.tree = new ProcessTree(this.#child.pid ?? NaN);
    const keep = (text: string): void => void (this.#output.length < OUTPUT_KEPT && (this.#output += text));
    for (const stream of [this.#child.stdout, this.#child.stderr])
      stream?.setEncoding("utf8").on("data", keep);
    this.#closed = new Promise((resolve) => this.#child.once("close", resolve));
    this.exited = new Promise((resolve) =>
      this.#child
        .once("exit", (code) => resolve(code ?? undefined))
        .on("error", ({ message }) => (keep(message), resolve(undefined))),
    );
    this.#cancelCleanUp = onInterrupt(() => this.#kill());
  }

  get output(): string {
    return stripVTControlCharacters(this.#output);
  }

  /** Ends whatever is still running. */
  async end(): Promise<void> {
    if (!this.sandbox.wrapping) await this.tree.usage();
    this.#kill();
    this.#cancelCleanUp();
    // A process that has escaped could hold the pipes open for ever.
    const patience = setTimeout(() => this.#child.stdio.forEach((stream) => stream?.destroy()), 2000);
    await this.#closed;
    clearTimeout(patience);
  }

  #kill(): void {
    const { pid, exitCode, signalCode } = this.#child;
    if (pid === undefined) return;
    // The sandbox's processes all end with bubblewrap.
    if (this.sandbox.wrapping) return void this.#child.kill("SIGKILL");
    // Windows soon gives the id of a process that has ended to another.
    if (process.platform !== "win32") for (const each of [-pid, ...this.tree.pids]) killProcess(each);
    else if (exitCode === null && signalCode === null) killProcess(-pid);
    for (const each of this.detached) killProcess(-each);
  }
}
