// Disables the Node modules that the permission model leaves open, in case code gets past the language guard:
// the network on every Node, and everything in the coverage run, whose inspector rules that model out.
import childProcess from "node:child_process";
import dgram from "node:dgram";
import dns from "node:dns";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import net from "node:net";
import path from "node:path";
import { fileURLToPath } from "node:url";
import workerThreads from "node:worker_threads";
import { refuse } from "./stacks.js";

export interface Locks {
  /** Files and folders that may be read. */
  readable: string[];
  network: boolean;
}

type Callable = (...values: unknown[]) => unknown;

const READING = /^(access|createReadStream|exists|lstat|readFile|readdir|readlink|realpath|stat)(Sync)?$/;
/** These take a descriptor that is already open, such as the journal's. */
const BY_DESCRIPTOR = /^(close|fstat|read|readv|write|writev)(Sync)?$/;

function functionsOf(holder: object): string[] {
  return Object.keys(holder).filter(
    (name) => typeof Object.getOwnPropertyDescriptor(holder, name)?.value === "function",
  );
}

function block(holder: object, names: readonly string[], what: string): void {
  const blocked = function (): never {
    return refuse(what);
  };
  for (const name of names) Reflect.set(holder, name, blocked);
}

function lockFiles(holder: object, readable: readonly string[]): void {
  const mayRead = (target: unknown): boolean => {
    const file = path.resolve(target instanceof URL ? fileURLToPath(target) : String(target));
    return readable.some((root) => file === root || file.startsWith(root + path.sep));
  };
  for (const name of functionsOf(holder).filter((each) => /^[a-z]/.test(each) && !BY_DESCRIPTOR.test(each))) {
    const real = Reflect.get(holder, name) as Callable;
    const checked: Callable = (target, ...rest) => {
      // `readFileSync` calls `openSync` in turn.
      const isReading = READING.test(name) || (/^open(Sync)?$/.test(name) && (rest[0] ?? "r") === "r");
      return isReading && mayRead(target) ? real(target, ...rest) : refuse("using files");
    };
    Reflect.set(holder, name, Object.assign(checked, real));
  }
}

function lockNetwork(): void {
  block(net.Socket.prototype, ["connect"], "opening a connection");
  block(net.Server.prototype, ["listen"], "opening a connection");
  block(dgram.Socket.prototype, ["bind", "connect", "send"], "opening a connection");
  for (const holder of [dns, dns.promises]) block(holder, functionsOf(holder), "opening a connection");
}

export function lockModules({ readable, network }: Locks): void {
  if (!network) lockNetwork();
  if (!("permission" in process)) for (const holder of [fs, fs.promises]) lockFiles(holder, readable);
  block(childProcess, functionsOf(childProcess), "starting a process");
  block(workerThreads, ["Worker"], "starting a thread");
  block(process, ["binding", "_linkedBinding", "dlopen", "kill", "_kill"], "controlling processes");
  syncBuiltinESMExports();
}
