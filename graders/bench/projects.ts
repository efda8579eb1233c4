// npm run bench -- projects [submissions] [example]
import { execFile } from "node:child_process";
import { appendFile, cp, mkdtemp, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { isScript } from "../engine/model/languages.js";
import { PACKAGE_ROOT } from "../engine/system/package-root.js";
import { BIN, report } from "./measure.js";

const EXAMPLES = path.join(PACKAGE_ROOT, "graders", "examples");
const SUBMISSIONS = 4;

/** A file, a piece of its text, and what replaces that. */
type Fault = [string, string, string];

/** For each example: the tests to hide, two bugs that fail a pre-test, and a syntax error. */
const CLASSES: Record<string, { hidden: string[]; faults: Fault[] } | undefined> = {
  "notes-api": {
    hidden: ["test/errors.test.js"],
    faults: [
      ["src/app.js", "status(201)", "status(200)"],
      ["src/app.js", "notes.push(note)", "notes.concat(note)"],
      ["src/app.js", "return app;", "return app(;"],
    ],
  },
  "shopping-list": {
    hidden: ["src/items.test.ts"],
    faults: [
      ["src/ShoppingList.tsx", "!item.isBought", "item.isBought"],
      ["src/items.ts", "!item.isBought", "item.isBought"],
      ["src/ShoppingList.tsx", "add() {", "add( {"],
    ],
  },
  "word-count": {
    hidden: [],
    faults: [
      ["src/main.ts", "exit(1)", "exit(0)"],
      ["src/count.ts", "b[1] - a[1]", "a[1] - b[1]"],
      ["src/main.ts", "try {", "try ("],
    ],
  },
};

/** Of the command and all that it starts. Unlike the wall clock, this changes little on a busy machine. */
async function processorSeconds(cwd: string, ...command: string[]): Promise<number> {
  const { stdout } = await promisify(execFile)("sh", ["-c", '"$@" >&2 && times', "sh", ...command], { cwd });
  const times = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)];
  return times.reduce((sum, [, minutes, seconds]) => sum + Number(minutes) * 60 + Number(seconds), 0);
}

/** Makes the source differ from every other copy's, so that no cache has it. */
async function edit(project: string, serial: number): Promise<void> {
  const source = path.join(project, "src");
  for (const file of (await readdir(source, { recursive: true })).filter(isScript))
    await appendFile(path.join(source, file), `// Submission ${serial}\n`);
}

async function addFault(project: string, [file, before, after]: Fault): Promise<void> {
  const text = await readFile(path.join(project, file), "utf8");
  if (!text.includes(before)) throw new Error(`${file} no longer holds "${before}".`);
  await writeFile(path.join(project, file), text.replace(before, after));
}

async function compare(folder: string, name: string, count: number): Promise<void> {
  const { hidden = [], faults = [] } = CLASSES[name] ?? {};
  const [example, course, own] = [
    path.join(EXAMPLES, name),
    path.join(folder, "course"),
    path.join(folder, "own"),
  ];
  const shipshape = (...args: string[]): Promise<number> =>
    processorSeconds(folder, process.execPath, BIN, ...args, "-a", name, "--course", course);
  await shipshape("import", example, ...hidden.flatMap((glob) => ["--hidden", glob]));

  await cp(example, own, { recursive: true });
  await symlink(
    path.join(course, ".shipshape-packages", name, "node_modules"),
    path.join(own, "node_modules"),
  );
  await processorSeconds(own, "npm", "test");
  let plain = 0;
  for (const serial of [-1, 0]) {
    await edit(own, serial);
    plain += (await processorSeconds(own, "npm", "test")) / 2;
  }

  const batch = async (size: number): Promise<number> => {
    for (let serial = 1; serial <= size; serial++) {
      const work = path.join(folder, `class${size}`, `student${serial}`);
      await cp(example, work, { recursive: true });
      await edit(work, size * 1000 + serial);
      // The first submission is correct, and so is every fourth after it.
      const fault = [undefined, ...faults][(serial - 1) % (faults.length + 1)];
      if (fault) await addFault(work, fault);
    }
    return shipshape("batch", `class${size}`, "--out", `out${size}`, "--jobs", "1");
  };
  const one = await batch(1);
  const each = ((await batch(count + 1)) - one) / count;
  report(`${name}: npm test, after an edit`, plain);
  report(`${name}: a batch of one`, one, `${(one / plain).toFixed(2)} times`);
  report(`${name}: each further submission`, each, `${(each / plain).toFixed(2)} times`);
}

export async function main([count = String(SUBMISSIONS), only]: string[]): Promise<void> {
  for (const name of only ? [only] : await readdir(EXAMPLES)) {
    const folder = await mkdtemp(path.join(tmpdir(), "shipshape-bench-"));
    await compare(folder, name, Number(count)).finally(() => rm(folder, { recursive: true, force: true }));
  }
}
