import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onInterrupt } from "../../system/interrupt.js";
import { VITEST_FOLDER } from "../isolation.js";
import { HeldFile } from "./held-file.js";
import type { Sandbox } from "./sandbox.js";
import { nodeModulesOf, usesOwnVitest, type ProjectSettings } from "./settings.js";

export type Contents = ReadonlyMap<string, Buffer>;

const JEST_GLOBALS =
  "jest expect describe fdescribe xdescribe it fit xit test xtest beforeAll beforeEach afterAll afterEach";
/** A project with no framework finds this in a node_modules above its own. */
const JEST_GLOBALS_PACKAGE = {
  "package.json": JSON.stringify({ name: "@jest/globals", main: "index.js" }),
  "index.js": JEST_GLOBALS.split(" ")
    .map((name) => `exports.${name} = globalThis.${name};\n`)
    .join(""),
};
const LARGEST_BUILD = 256 * 2 ** 20;

/** Student code may have taken away the right to enter a folder. Links are never followed. */
function remove(folder: string): void {
  const open = (place: string): void => {
    chmodSync(place, 0o700);
    for (const entry of readdirSync(place, { withFileTypes: true }))
      if (entry.isDirectory()) open(path.join(place, entry.name));
  };
  for (const prepare of [() => undefined, open]) {
    try {
      prepare(folder);
      return rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // What cannot be removed is left to the system's own cleaning, since it must not cost a grade.
    }
  }
}

/** A throw-away copy of the project. Once student code has run in it, the grader opens none of its files. */
export class Copy {
  readonly folder: string = realpathSync.native(mkdtempSync(path.join(tmpdir(), "shipshape-project-")));
  readonly root: string = path.join(this.folder, "project");
  readonly temporary: string = path.join(this.folder, "temporary");
  /** Packages that Shipshape adds. */
  readonly ownPackages: string = path.join(this.folder, "node_modules");
  readonly #cancelCleanUp: () => void = onInterrupt(() => remove(this.folder));
  readonly #empty: Map<string, HeldFile> = new Map();

  /** The files that `withheld` names are empty until `fill` is called. */
  constructor(
    settings: ProjectSettings,
    private readonly sandbox: Sandbox,
    files: Contents,
    readonly locked: readonly string[],
    withheld: readonly string[] = [],
  ) {
    if (sandbox.user) chmodSync(this.folder, 0o755);
    for (const folder of [this.root, this.temporary]) this.#makeFolder(folder);
    for (const [file, bytes] of files) {
      const place = path.join(this.root, file);
      this.#makeFolder(path.dirname(place));
      if (withheld.includes(file)) this.#empty.set(file, new HeldFile(place));
      else writeFileSync(place, bytes);
      // Modes are not kept with a course's files, so whatever names its interpreter can be started.
      const start = bytes.subarray(0, 2).toString() === "#!" ? 0o111 : 0;
      if (start || sandbox.user)
        chmodSync(place, start | (sandbox.user && !locked.includes(file) ? 0o666 : 0o644));
    }
    const [packages, modules] = [nodeModulesOf(settings), path.join(this.root, "node_modules")];
    if (sandbox.wrapping || !existsSync(packages)) mkdirSync(modules, { recursive: true });
    else symlinkSync(packages, modules, "junction");
    if (usesOwnVitest(settings)) this.#addOwnPackages();
  }

  fill(files: Contents): void {
    for (const [file, held] of this.#empty) held.write(files.get(file) ?? "");
  }

  /** The plain files that differ from `before`. To be called only when nothing is running in the copy. */
  changedSince(before: Contents): Contents {
    const changed = new Map<string, Buffer>();
    let room = LARGEST_BUILD;
    const visit = (folder: string): void => {
      for (const entry of readdirSync(path.join(this.root, folder), { withFileTypes: true })) {
        const file = path.posix.join(folder, entry.name);
        if (entry.isDirectory() && entry.name !== "node_modules") visit(file);
        if (!entry.isFile() || (room -= lstatSync(path.join(this.root, file)).size) < 0) continue;
        const bytes = readFileSync(path.join(this.root, file));
        if (!before.get(file)?.equals(bytes)) changed.set(file, bytes);
      }
    };
    visit("");
    return changed;
  }

  remove(): void {
    this.#cancelCleanUp();
    for (const held of this.#empty.values()) held.close();
    remove(this.folder);
  }

  /** Another user may add files to a sticky folder, but cannot remove or rename the grader's. */
  #makeFolder(folder: string): void {
    if (existsSync(folder)) return;
    this.#makeFolder(path.dirname(folder));
    mkdirSync(folder);
    if (this.sandbox.user) chmodSync(folder, 0o1777);
  }

  #addOwnPackages(): void {
    const folder = path.join(this.ownPackages, "@jest/globals");
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of Object.entries(JEST_GLOBALS_PACKAGE))
      writeFileSync(path.join(folder, name), text);
    symlinkSync(VITEST_FOLDER, path.join(this.ownPackages, "vitest"), "junction");
  }
}
