// Starts the worker inside Node's permission model and bubblewrap.
import { isBuiltin } from "node:module";
import path from "node:path";
import { InputError } from "../../../model/errors.js";
import { packageOf } from "../../../system/installed-packages.js";
import { compiledFile, findUpward, PACKAGE_ROOT } from "../../../system/package-root.js";
import {
  bubblewrapProblem,
  HOST_NAMES,
  installFolder,
  isolation,
  nodeProgram,
  readOnly,
  userProblem,
  VITEST_FOLDER,
} from "../../isolation.js";
import type { RunnerSettings } from "../../runner.js";
import type { Sandbox } from "../protocol.js";

/** Where bubblewrap writes the id that the worker has outside the sandbox. */
export const INFO_DESCRIPTOR = 5;

const NETWORK_GLOBALS = ["fetch", "WebSocket", "EventSource"];
const NETWORK_MODULE = /^(node:)?(net|https?|http2|tls|dgram|dns)(\/|$)/;
type Access = Pick<Sandbox, "readable" | "network">;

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
  const visible = readOnly([...(network ? HOST_NAMES : []), ...readable]);
  return [...isolation(), "--as-pid-1", "--chdir", "/", ...visible, "--remount-ro", "/", nodeProgram()];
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
      sandbox.warnings.push(problem);
    }
  }
  if (settings.sandbox === "off") return sandbox;
  const problem = bubblewrapProblem(bubblewrapArguments(sandbox), sandbox.user);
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
