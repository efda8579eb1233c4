import { existsSync, mkdirSync, realpathSync } from "node:fs";
import path from "node:path";
import { InputError } from "../../model/errors.js";
import type { SandboxLayer } from "../../model/result.js";
import { compiledFile, PACKAGE_ROOT } from "../../system/package-root.js";
import {
  bubblewrapProblem,
  HOST_NAMES,
  installFolder,
  isolation,
  nodeProgram,
  readOnly,
  userProblem,
  VITEST_FOLDER,
} from "../isolation.js";
import type { SystemUser } from "../runner.js";
import { nodeModulesOf, usesOwnVitest, type ProjectSettings } from "./settings.js";

export interface Sandbox {
  layers: SandboxLayer[];
  warnings: string[];
  user?: SystemUser;
  /** Bubblewrap's arguments that are the same for every copy of the project. */
  wrapping?: string[];
}

/** The places of one throw-away copy. */
export interface Places {
  root: string;
  temporary: string;
  /** Files that are read-only, by their path in the project. */
  locked: readonly string[];
  readable: readonly string[];
  writable: readonly string[];
}

/** Build commands and tests may start a shell and its usual tools. */
export const PROGRAM_FOLDERS: readonly string[] = ["/usr/local/bin", "/usr/bin", "/bin"];
const SYSTEM_SETTINGS = [...HOST_NAMES, "/etc/passwd", "/etc/group", "/etc/alternatives"];
/** Tools keep their caches in these folders of node_modules. Each run gets empty ones. */
const CACHES = [".cache", ".vite", ".vite-temp", ".vitest", ".tmp"];
/** Each lock is a mount, and bubblewrap slows down with hundreds of them. */
const MOST_LOCKS = 400;

/** The `npm` and `npx` beside a Node that lies outside the system's folders. */
function npmLinks(): string[] {
  const folder = path.dirname(nodeProgram());
  if (PROGRAM_FOLDERS.includes(folder)) return [];
  return ["npm", "npx"]
    .map((name) => path.join(folder, name))
    .filter((link) => existsSync(link))
    .flatMap((link) => ["--symlink", realpathSync(link), link]);
}

function readableFor(settings: ProjectSettings): string[] {
  const own = [compiledFile(""), path.join(PACKAGE_ROOT, "package.json")];
  return usesOwnVitest(settings) ? [installFolder(VITEST_FOLDER), ...own] : own;
}

function makeCacheFolders(packages: string): void {
  if (!existsSync(packages)) return;
  try {
    for (const name of CACHES) mkdirSync(path.join(packages, name), { recursive: true });
  } catch {
    // No run can have left anything in a folder that cannot be written.
  }
}

function refusal(reason: string, isRequired: boolean): InputError {
  return new InputError(
    `This assignment runs on the project runner, which needs bubblewrap, but ${reason}. ` +
      "Without it, student code can read and change every file that you can, the reference and other students' work " +
      "among them, use the network, and leave programs running. " +
      (isRequired ? "Fix that, or" : "Fix that or grade in a virtual machine, or") +
      " pass --sandbox off to grade all the same.",
  );
}

export function chooseSandbox(settings: ProjectSettings): Sandbox {
  const sandbox: Sandbox = { layers: [], warnings: [] };
  const packages = nodeModulesOf(settings);
  if (settings.user) {
    const problem = userProblem(
      settings.user,
      [...readableFor(settings), packages].filter((each) => existsSync(each)),
    );
    if (problem) sandbox.warnings.push(problem);
    else Object.assign(sandbox, { user: settings.user, layers: ["unprivileged"] });
  }
  if (settings.sandbox === "off") return sandbox;
  const base = (): string[] => [
    ...readOnly([...PROGRAM_FOLDERS, ...SYSTEM_SETTINGS]),
    ...isolation(),
    ...npmLinks(),
    "--dev",
    "/dev",
  ];
  let problem: ReturnType<typeof bubblewrapProblem>;
  // Many containers forbid a new /proc, which only some programs need.
  for (const wrapping of [[...base(), "--proc", "/proc"], base()]) {
    problem = bubblewrapProblem([...wrapping, nodeProgram()], sandbox.user);
    if (problem) continue;
    makeCacheFolders(packages);
    return {
      ...sandbox,
      layers: [...sandbox.layers, "bubblewrap"],
      wrapping: [...wrapping, ...readOnly(readableFor(settings))],
    };
  }
  // Another user is given only where each submission has a machine of its own.
  if (settings.sandbox === "optional" || (settings.sandbox === "auto" && sandbox.user)) return sandbox;
  throw refusal(problem?.reason ?? "", settings.sandbox === "required");
}

function foldersAbove(file: string): string[] {
  const folder = path.posix.dirname(file);
  return folder === "." ? [] : [...foldersAbove(folder), folder];
}

/** Bubblewrap's arguments, up to the command. */
export function wrappingFor(wrapping: readonly string[], packages: string, places: Places): string[] {
  const { root, temporary, readable, writable } = places;
  const bind = (place: string): string[] => ["--bind", place, place];
  const locked = places.locked.slice(0, MOST_LOCKS);
  const modules = path.join(root, "node_modules");
  const caches = CACHES.filter((name) => existsSync(path.join(packages, name)));
  return [
    ...[
      "--bind",
      temporary,
      "/tmp",
      ...wrapping,
      ...[root, temporary, ...writable].flatMap(bind),
      ...readOnly(readable),
    ],
    // A folder that is a mount cannot be renamed to make room for another with the same name.
    ...[...new Set(locked.flatMap(foldersAbove))].flatMap((folder) => bind(path.join(root, folder))),
    ...readOnly(locked.map((file) => path.join(root, file))),
    ...["--ro-bind", existsSync(packages) ? packages : modules, modules],
    ...caches.flatMap((name) => ["--tmpfs", path.join(modules, name)]),
    ...["--remount-ro", "/", "--chdir", root],
  ];
}
