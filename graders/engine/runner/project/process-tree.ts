import { execFile, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

export interface TreeUsage {
  /** Those that are alive, without the helpers that compilers keep running. */
  pids: number[];
  megabytes: number;
  /** Processor time so far, and whether all the processes are asleep. Only Linux reports these cheaply. */
  processor?: { seconds: number; isWaiting: boolean };
}

interface Row {
  pid: number;
  parent: number;
  group: number;
  name: string;
  megabytes: number;
  seconds?: number;
  isWaiting?: boolean;
}

const TICKS_PER_SECOND = 100;
const PAGES_PER_MEGABYTE = 256;

function linuxRow(pid: number): Row[] {
  try {
    const [, name = "", rest = ""] = /\((.*)\) (.*)/s.exec(readFileSync(`/proc/${pid}/stat`, "utf8")) ?? [];
    const [state, ...texts] = rest.split(" ");
    const [parent = 0, group = 0, ...fields] = texts.map(Number);
    const seconds = ((fields[8] ?? 0) + (fields[9] ?? 0)) / TICKS_PER_SECOND;
    const megabytes = (fields[18] ?? 0) / PAGES_PER_MEGABYTE;
    return state === "Z" ? [] : [{ pid, parent, group, name, megabytes, seconds, isWaiting: state === "S" }];
  } catch {
    return [];
  }
}

async function rowsFromPs(): Promise<Row[]> {
  const listing = promisify(execFile)("/bin/ps", ["-axo", "pid=,ppid=,pgid=,rss=,comm="]);
  const { stdout } = await listing.catch(() => ({ stdout: "" }));
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) +(\d+) +(.*)/gm)].map(
    ([, pid, parent, group, kilobytes, name = ""]) => ({
      ...{ pid: Number(pid), parent: Number(parent), group: Number(group) },
      ...{ name: path.basename(name), megabytes: Number(kilobytes) / 1024 },
    }),
  );
}

/** A negative id means a whole group, and on Windows a process with its children. */
export function killProcess(pid: number): void {
  if (process.platform === "win32" && pid < 0) {
    const taskkill = path.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
    spawnSync(taskkill, ["/pid", String(-pid), "/t", "/f"], { windowsHide: true });
  }
  try {
    process.kill(process.platform === "win32" ? Math.abs(pid) : pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

/** A process and all that it has started, also those that have since lost their parent. */
export class ProcessTree {
  #members: Set<number>;
  /** The other processes of the machine, which need not be read again. */
  #strangers: Set<number> = new Set();
  readonly #seconds: Map<number, number> = new Map();

  constructor(private readonly root: number) {
    this.#members = new Set([root]);
  }

  get pids(): number[] {
    return [...this.#members];
  }

  /** Undefined on Windows, which has no cheap way to ask. */
  async usage(): Promise<TreeUsage | undefined> {
    if (process.platform === "win32") return undefined;
    const rows = this.#keepMembers(process.platform === "linux" ? this.#linuxRows() : await rowsFromPs());
    for (const { pid, seconds = 0 } of rows) this.#seconds.set(pid, seconds);
    const seconds = [...this.#seconds.values()].reduce((sum, each) => sum + each, 0);
    return {
      pids: rows.filter(({ name }) => name !== "esbuild").map(({ pid }) => pid),
      megabytes: rows.reduce((sum, { megabytes }) => sum + megabytes, 0),
      processor:
        process.platform === "linux"
          ? { seconds, isWaiting: rows.every(({ isWaiting }) => isWaiting) }
          : undefined,
    };
  }

  #linuxRows(): Row[] {
    const pids = readdirSync("/proc").map(Number).filter(Number.isInteger);
    const rows = pids.filter((pid) => !this.#strangers.has(pid)).flatMap(linuxRow);
    this.#strangers = new Set(pids);
    return rows;
  }

  #keepMembers(rows: readonly Row[]): Row[] {
    const members = new Set(rows.filter(({ pid, group }) => this.#members.has(pid) || group === this.root));
    for (const { pid } of members) for (const row of rows) if (row.parent === pid) members.add(row);
    this.#members = new Set([...members].map(({ pid }) => pid));
    for (const pid of this.#members) this.#strangers.delete(pid);
    return [...members];
  }
}
