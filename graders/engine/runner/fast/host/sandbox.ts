// Starts the worker inside Node's permission model and bubblewrap.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import path from "node:path";
import { InputError } from "../../../model/errors.js";
import { packageOf } from "../../../system/installed-packages.js";
import { compiledFile, findUpward, PACKAGE_ROOT } from "../../../system/package-root.js";
import { settledPath } from "../../../system/path-spelling.js";
import type { RunnerSettings } from "../../runner.js";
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

function bubblewrapArguments({ readable, network }: Omit<Sandbox, "layers">): string[] {
  const node = realpathSync(process.execPath);
  const libraries = path.join(node, "../../lib");
  const visible = [...SYSTEM_LIBRARIES, libraries, node, ...readable].filter((each) => existsSync(each));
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

function bubblewrapProblem(sandbox: Omit<Sandbox, "layers">): string | undefined {
  if (process.platform !== "linux") return "it runs only on Linux";
  const { status, error, stderr } = spawnSync("bwrap", [...bubblewrapArguments(sandbox), "--version"], {
    encoding: "utf8",
  });
  if (status === 0) return undefined;
  return error
    ? 'it is not installed ("apt install bubblewrap" does that)'
    : `it does not work here (${stderr.trim()})`;
}

export function chooseSandbox(settings: RunnerSettings): Sandbox {
  const { imports, globals } = settings.allow;
  const network =
    globals.includes("fetch") ||
    imports.some((name) => /^(node:)?(net|https?|http2|tls|dgram|dns)$/.test(name));
  const access = { readable: readableFor(settings), network };
  const problem = settings.sandbox === "off" ? "it is switched off" : bubblewrapProblem(access);
  if (problem !== undefined && settings.sandbox === "required") {
    throw new InputError(
      `--sandbox required needs bubblewrap, but ${problem}. Fix that, or leave the flag out to grade with the other guards alone.`,
    );
  }
  return {
    ...access,
    layers: ["language", "permissions", ...(problem === undefined ? ["bubblewrap" as const] : [])],
  };
}

function permissionFlags({ readable }: Sandbox, forCoverage: boolean): string[] {
  const flags = process.allowedNodeEnvironmentFlags;
  // Coverage needs the inspector, which only newer Nodes can permit.
  if (forCoverage && !flags.has("--allow-inspector")) return [];
  return [
    flags.has("--permission") ? "--permission" : "--experimental-permission",
    ...readable.map((each) => `--allow-fs-read=${each}`),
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
