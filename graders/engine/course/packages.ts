// Installs the packages of an imported project, once for the whole assignment.
import { spawn } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import { InputError } from "../model/errors.js";
import { dependenciesOf } from "../model/package-file.js";
import { renamePatiently, writeAtomically } from "../system/atomic-write.js";
import { fingerprint } from "../system/fingerprint.js";
import { guardWriting } from "../system/guard-writing.js";
import { onInterrupt } from "../system/interrupt.js";
import { readJson } from "../system/read-json.js";

export const PACKAGES_FOLDER = ".shipshape-packages";
export const PACKAGE_FILE = "package.json";
export const LOCK_FILE = "package-lock.json";

const RECORD_FILE = "installed-from.txt";
const NPM_SETTINGS = ".npmrc";
const INSTALL =
  "install --include=dev --prefer-offline --no-audit --no-fund --omit-lockfile-registry-resolved";
const LINES_SHOWN = 12;

const strings = z.record(z.string(), z.string()).optional();
const packageSchema = z.looseObject({ scripts: strings, dependencies: strings, devDependencies: strings });
export type PackageFile = z.infer<typeof packageSchema>;

/** The `package.json` that a person keeps in `folder`, if there is one. */
export async function readPackageFile(folder: string): Promise<PackageFile> {
  const file = path.join(folder, PACKAGE_FILE);
  return existsSync(file) ? readJson(file, "the package file", packageSchema) : {};
}

export function packagesFolderOf(courseRoot: string, id: string): string {
  return path.join(courseRoot, PACKAGES_FOLDER, id);
}

/** All that npm needs to install, and none of the project's own scripts, which may expect a Git repository. */
async function installInput(template: string): Promise<Record<string, string>> {
  const { name, dependencies, devDependencies, optionalDependencies, overrides } =
    await readPackageFile(template);
  const needs = { name, private: true, dependencies, devDependencies, optionalDependencies, overrides };
  const present = [LOCK_FILE, NPM_SETTINGS].filter((file) => existsSync(path.join(template, file)));
  return {
    [PACKAGE_FILE]: JSON.stringify(needs),
    ...Object.fromEntries(present.map((file) => [file, readFileSync(path.join(template, file), "utf8")])),
  };
}

/** Gives what npm printed if it failed. */
function npmInstall(folder: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    // On Windows npm is a batch file, which only a shell can start.
    const npm = spawn(`npm ${INSTALL}`, { cwd: folder, shell: true, stdio: ["ignore", "ignore", "pipe"] });
    let printed = "";
    npm.stderr.setEncoding("utf8").on("data", (chunk: string) => (printed += chunk));
    npm.on("error", ({ message }) => resolve(message));
    npm.on("close", (code) => resolve(code === 0 ? undefined : printed));
  });
}

async function install(input: Record<string, string>, template: string, scratch: string): Promise<void> {
  for (const [name, text] of Object.entries(input)) await writeFile(path.join(scratch, name), text);
  const hasPackages = Object.keys(dependenciesOf(await readPackageFile(template))).length > 0;
  if (hasPackages) console.error("Installing the assignment's packages with npm. This happens once.");
  const failure = hasPackages ? await npmInstall(scratch) : undefined;
  if (failure !== undefined) {
    const lines = failure.split("\n").filter((line) => /\S/.test(line) && !/^npm warn/i.test(line));
    throw new InputError(
      [
        `npm could not install the packages in ${PACKAGE_FILE}. Check the connection, and that "npm install" works in the project. It said:`,
        ...lines.slice(0, LINES_SHOWN),
      ].join("\n  "),
    );
  }
  await mkdir(path.join(scratch, "node_modules"), { recursive: true });
}

/** Records that `folder` holds what the template asks for, so that it is not installed again. */
export async function markInstalled(template: string, folder: string): Promise<void> {
  await writeAtomically(path.join(folder, RECORD_FILE), fingerprint(await installInput(template)));
}

/** Makes `folder` hold the packages that the template's package.json and lock file ask for. */
export async function ensurePackages(template: string, folder: string): Promise<void> {
  const input = await installInput(template);
  const record = path.join(folder, RECORD_FILE);
  const isInstalled = (): boolean =>
    [record, path.join(folder, "node_modules")].every(existsSync) &&
    readFileSync(record, "utf8") === fingerprint(input);
  if (isInstalled()) return;
  await guardWriting(folder, writeAtomically(path.join(folder, "../.gitignore"), "*\n"));
  const scratch = await mkdtemp(`${folder}.installing-`);
  const cancel = onInterrupt(() => rmSync(scratch, { recursive: true, force: true }));
  try {
    const fresh = path.join(scratch, "packages");
    await mkdir(fresh);
    await install(input, template, fresh);
    await markInstalled(template, fresh);
    // Another command, such as a second shard, may have finished the same work meanwhile and be using it.
    if (isInstalled()) return;
    await rm(folder, { recursive: true, force: true });
    await guardWriting(folder, renamePatiently(fresh, folder));
  } finally {
    cancel();
    await rm(scratch, { recursive: true, force: true });
  }
}
