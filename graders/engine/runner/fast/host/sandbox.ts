// Starts the worker inside Node's permission model and bubblewrap.
import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import path from "node:path";
import { InputError } from "../../../model/errors.js";
import { shorten } from "../../../model/wording.js";
import { packageOf } from "../../../system/installed-packages.js";
import { compiledFile, findUpward, PACKAGE_ROOT } from "../../../system/package-root.js";
import { settledPath } from "../../../system/path-spelling.js";
import type { RunnerSettings, SystemUser } from "../../runner.js";
import type { Sandbox } from "../protocol.js";

/** Where bubblewrap writes the id that the worker has outside the sandbox. */
export const INFO_DESCRIPTOR = 5;
export const VITEST_FOLDER: string = path.dirname(
  createRequire(import.meta.url).resolve("vitest/package.json"),
);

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
/** Without these, no name resolves inside bubblewrap, not even `localhost`. */
const NETWORK_SETTINGS = ["/etc/hosts", "/etc/nsswitch.conf", "/etc/resolv.conf"];
const NETWORK_GLOBALS = ["fetch", "WebSocket", "EventSource"];
const NETWORK_MODULE = /^(node:)?(net|https?|http2|tls|dgram|dns)(\/|$)/;
const TRIAL = { encoding: "utf8", cwd: "/", timeout: 60_000, killSignal: "SIGKILL" } as const;
const LONGEST_REASON = 300;

type Access = Pick<Sandbox, "readable" | "network" | "user">;

/** The outermost `node_modules` above a package, which holds its dependencies too. */
function installFolder(packageFolder: string): string {
  const parts = settledPath(packageFolder).split(path.sep);
  return parts.slice(0, parts.indexOf("node_modules") + 1 || parts.length).join(path.sep);
}

function allowedPackageFolder(specifier: string, packagesFrom: string): string {
  const name = packageOf(specifier);
  const marker = path.join("node_modules", name);
  const above = findUpward(packagesFrom, marker);
  if (above !== undefined) return path.join(above, marker);
  throw new InputError(
    `The assignment allows the package "${name}", but it is not installed. Run "npm install ${name}" in ${packagesFrom}.`,
  );
}

function readableFor({ allow, packagesFrom }: RunnerSettings): string[] {
  const packages = allow.imports
    .filter((name) => !isBuiltin(name))
    .map((name) => allowedPackageFolder(name, packagesFrom));
  const own = [compiledFile(""), path.join(PACKAGE_ROOT, "package.json")];
  const all = [...new Set([...[VITEST_FOLDER, ...packages].map(installFolder), ...own])];
  // Node 20 mishandles a permission that lies inside another.
  return all.filter((inner) => !all.some((outer) => inner.startsWith(outer + path.sep)));
}

function bubblewrapArguments({ readable, network }: Access): string[] {
  const node = realpathSync(process.execPath);
  const libraries = path.join(node, "../../lib");
  const visible = [
    ...SYSTEM_LIBRARIES,
    ...(network ? NETWORK_SETTINGS : []),
    libraries,
    node,
    ...readable,
  ].filter((each) => existsSync(each));
  return [
    ...[
      "--unshare-all",
      "--die-with-parent",
      "--new-session",
      "--as-pid-1",
      "--cap-drop",
      "ALL",
      "--chdir",
      "/",
    ],
    // With no /proc, a Node such as conda's cannot find the libraries beside it.
    ...["--setenv", "LD_LIBRARY_PATH", libraries],
    ...(network ? ["--share-net"] : []),
    ...visible.flatMap((each) => ["--ro-bind", each, each]),
    ...["--remount-ro", "/", node],
  ];
}

/** Why a trial run of a layer failed, on one line. Undefined if it worked. */
function failureOf({ status, signal, error, stderr }: SpawnSyncReturns<string>): string | undefined {
  if (status === 0) return undefined;
  const said = error?.message ?? stderr.trim().replace(/\s+/g, " ");
  return shorten(said, LONGEST_REASON) || `it ended with ${signal ?? `code ${status}`}`;
}

function bubblewrapProblem(access: Access): { reason: string; isInstalled: boolean } | undefined {
  if (process.platform !== "linux") return { reason: "it runs only on Linux", isInstalled: false };
  const trial = spawnSync("bwrap", [...bubblewrapArguments(access), "--version"], {
    ...TRIAL,
    ...access.user,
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

function userProblem(user: SystemUser, readable: readonly string[]): string | undefined {
  const readAll = `try { for (const each of process.argv.slice(1)) fs.accessSync(each, fs.constants.R_OK); }
    catch (error) { console.error(error.message); process.exit(1); }`;
  return failureOf(spawnSync(process.execPath, ["--eval", readAll, ...readable], { ...TRIAL, ...user }));
}

export function chooseSandbox(settings: RunnerSettings): Sandbox {
  const { imports, globals } = settings.allow;
  const network =
    globals.some((name) => NETWORK_GLOBALS.includes(name)) ||
    imports.some((name) => NETWORK_MODULE.test(name));
  const sandbox: Sandbox = {
    layers: ["language", "permissions"],
    readable: readableFor(settings),
    network,
    warnings: [],
  };
  if (settings.user) {
    const problem = userProblem(settings.user, sandbox.readable);
    if (problem === undefined) {
      sandbox.user = settings.user;
      sandbox.layers.push("unprivileged");
    } else {
      sandbox.warnings.push(
        `Student code has the grader's own rights, because it cannot run as the user ${settings.user.uid} (${problem}). ` +
          "Grade as root, with Node and node_modules in folders that every user may enter.",
      );
    }
  }
  if (settings.sandbox === "off") return sandbox;
  const problem = bubblewrapProblem(sandbox);
  if (!problem) sandbox.layers.push("bubblewrap");
  else if (settings.sandbox === "required") {
    throw new InputError(
      `--sandbox required needs bubblewrap, but ${problem.reason}. Fix that, or leave the flag out to grade with the other guards alone.`,
    );
  } else if (problem.isInstalled) {
    sandbox.warnings.push(
      `Student code is held without bubblewrap, which is installed, but ${problem.reason}. ` +
        "It needs a system that allows user namespaces. To go without it and without this warning, pass --sandbox off.",
    );
  }
  return sandbox;
}

function permissionFlags({ readable, network }: Sandbox, forCoverage: boolean): string[] {
  const flags = process.allowedNodeEnvironmentFlags;
  // Coverage needs the inspector, which only newer Nodes can permit.
  if (forCoverage && !flags.has("--allow-inspector")) return [];
  return [
    flags.has("--permission") ? "--permission" : "--experimental-permission",
    ...readable.map((each) => `--allow-fs-read=${each}`),
    // From Node 25, the permission model closes the network too.
    ...(network && flags.has("--allow-net") ? ["--allow-net"] : []),
    ...(forCoverage ? ["--allow-inspector"] : []),
  ];
}

/** The command and arguments that start Node inside the sandbox's layers. */
export function sandboxedNode(
  sandbox: Sandbox,
  forCoverage: boolean,
  nodeArguments: string[],
): [string, string[]] {
  const inner = [
    ...(sandbox.layers.includes("permissions") ? permissionFlags(sandbox, forCoverage) : []),
    ...nodeArguments,
  ];
  if (!sandbox.layers.includes("bubblewrap")) return [process.execPath, inner];
  return ["bwrap", ["--info-fd", String(INFO_DESCRIPTOR), ...bubblewrapArguments(sandbox), ...inner]];
}
