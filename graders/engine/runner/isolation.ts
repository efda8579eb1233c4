// What both runners ask of the operating system: bubblewrap, and another user.
import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { shorten } from "../model/wording.js";
import { settledPath } from "../system/path-spelling.js";
import type { SystemUser } from "./runner.js";

export const VITEST_FOLDER: string = path.dirname(
  createRequire(import.meta.url).resolve("vitest/package.json"),
);

/** Without these, not even `localhost` resolves inside bubblewrap. */
export const HOST_NAMES: readonly string[] = ["/etc/hosts", "/etc/nsswitch.conf"];

const SYSTEM_LIBRARIES = [
  "/lib",
  "/lib64",
  "/usr/lib",
  "/usr/lib64",
  "/usr/local/lib",
  "/usr/share/nodejs",
  "/etc/ld.so.cache",
  "/nix/store",
];
const TRIAL = { encoding: "utf8", cwd: "/", timeout: 60_000, killSignal: "SIGKILL" } as const;
const LONGEST_REASON = 300;

/** The outermost `node_modules` above a package, which holds its dependencies too. */
export function installFolder(packageFolder: string): string {
  const parts = settledPath(packageFolder).split(path.sep);
  return parts.slice(0, parts.indexOf("node_modules") + 1 || parts.length).join(path.sep);
}

export function nodeProgram(): string {
  return realpathSync(process.execPath);
}

/** Bubblewrap's arguments that show those of the files and folders that exist. */
export function readOnly(places: readonly string[]): string[] {
  return places.filter((each) => existsSync(each)).flatMap((each) => ["--ro-bind", each, each]);
}

/** Bubblewrap's arguments for a sandbox that holds only Node. Its network is a loopback of its own. */
export function isolation(): string[] {
  const libraries = path.join(nodeProgram(), "../../lib");
  return [
    ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    // With no /proc, a Node such as conda's cannot find the libraries beside it.
    ...["--setenv", "LD_LIBRARY_PATH", libraries],
    ...readOnly([...SYSTEM_LIBRARIES, libraries, nodeProgram()]),
  ];
}

/** Why a trial run of a layer failed, on one line. Undefined if it worked. */
function failureOf({ status, signal, error, stderr }: SpawnSyncReturns<string>): string | undefined {
  if (status === 0) return undefined;
  const said = error?.message ?? stderr.trim().replace(/\s+/g, " ");
  return shorten(said, LONGEST_REASON) || `it ended with ${signal ?? `code ${status}`}`;
}

/** Tries bubblewrap with `wrapping`, its arguments up to and including Node. */
export function bubblewrapProblem(
  wrapping: readonly string[],
  user?: SystemUser,
): { reason: string; isInstalled: boolean } | undefined {
  if (process.platform !== "linux") return { reason: "it runs only on Linux", isInstalled: false };
  const trial = spawnSync("bwrap", [...wrapping, "--version"], {
    ...TRIAL,
    ...user,
  });
  const failure = failureOf(trial);
  if (failure === undefined) return undefined;
  // A PATH with a folder that is closed to the user gives EACCES for a program that is nowhere.
  const isInstalled = (process.env.PATH ?? "")
    .split(path.delimiter)
    .some((folder) => existsSync(path.join(folder, "bwrap")));
  const reason = isInstalled
    ? `it does not work here (${failure})`
    : 'it is not installed ("apt install bubblewrap" does that)';
  return { reason, isInstalled };
}

/** A warning, if student code cannot run as this user. */
export function userProblem(user: SystemUser, readable: readonly string[]): string | undefined {
  const readAll = `try { for (const each of process.argv.slice(1)) fs.accessSync(each, fs.constants.R_OK); }
    catch (error) { console.error(error.message); process.exit(1); }`;
  const problem = failureOf(
    spawnSync(process.execPath, ["--eval", readAll, ...readable], { ...TRIAL, ...user }),
  );
  return (
    problem &&
    `Student code has the grader's own rights, because it cannot run as the user ${user.uid} (${problem}). ` +
      "Grade as root, with Node and node_modules in folders that every user may enter."
  );
}
