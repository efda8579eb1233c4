import { spawn } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { afterEach, describe, expect, it, vi } from "vitest";
import { inProcess } from "./support/in-process.js";
import { endsWith, npm, runAsUser, USER_ENV } from "./support/npm.js";
import { copyFolder, ROOT, run, scratch, writeFiles } from "./support/shipshape.js";
import { NO_BASH, readYaml, runJob, runScript } from "./support/workflows.js";

const home = path.join(scratch(), "Étudiant Numéro Un", "OneDrive", "100% [final]");
const kitOf = (id: string) => path.join(home, `${id} (1)`);
const read = (...parts: string[]) => readFileSync(path.join(...parts), "utf8");
const solve = (id: string) => copyFolder(path.join(ROOT, "reference", id), kitOf(id));

/** With Node alone, as where PowerShell blocks npm. */
function inKit(id: string, args: string[], subFolder = ".") {
  return runAsUser(process.execPath, [path.join(kitOf(id), ".shipshape/run.js"), ...args], {
    cwd: path.join(kitOf(id), subFolder),
  });
}

/** Runs `work` while `from` lies at `to`. */
async function whileMoved<Value>(from: string, to: string, work: (moved: string) => Promise<Value>) {
  renameSync(from, to);
  return work(to).finally(() => renameSync(to, from));
}

/** The one kit that is installed. The others borrow its packages, which are the same. */
const INSTALLED = "nested-squares";

describe(`a student's way through ${INSTALLED}`, () => {
  const id = INSTALLED;
  const kit = kitOf(id);

  it("gets a kit with nothing left out, that asks for its install in one sentence", async () => {
    const { stderr } = await endsWith(0, inProcess(["release", "-a", id, "--out", kit]));
    expect(stderr).toBe("");
    const early = await endsWith(2, npm(["run", "--silent", "check"], kit));
    expect(early.stderr).toMatch(/^Shipshape is not installed yet: run "npm(\.cmd)? install" in .*\n$/);
  });

  it("installs the versions that the course grades with", async () => {
    await endsWith(0, npm(["install", "--prefer-offline", "--no-audit", "--no-fund"], kit));
    const ours = JSON.parse(read(ROOT, "package-lock.json")).packages;
    const theirs = Object.entries<{ version: string }>(
      JSON.parse(read(kit, "node_modules/.package-lock.json")).packages,
    );
    expect(
      theirs.filter(([place, { version }]) => ours[place]?.version !== version).map(([place]) => place),
    ).toEqual(["node_modules/shipshape"]);
  });

  it("is told where to begin, and warned against handing in the template", async () => {
    const { stdout, stderr } = await endsWith(1, npm(["run", "--silent", "check"], kit));
    expect(stdout).toMatch(/not started/i);
    expect(stdout).toMatch(/src\/\w+\.ts:\d+/);
    expect(stdout + stderr).not.toMatch(/node_modules|^\s+at /m);
    expect((await endsWith(0, inKit(id, ["pack"]))).stderr).toMatch(/untouched template/);
  });

  it("passes check and plain Vitest with a solution", async () => {
    solve(id);
    const { stdout } = await endsWith(0, npm(["run", "--silent", "check"], kit));
    expect(stdout).toMatch(/All \d+ checks passed.*graded later/s);
    expect(stdout).not.toMatch(/still to do/i);
    await endsWith(0, npm(["test"], kit));
  });

  it("packs a zip that earns every point", async () => {
    const { stdout, stderr } = await endsWith(0, npm(["run", "--silent", "pack"], kit));
    expect(stderr).toBe("");
    const zip = path.join(kit, `${id}.zip`);
    const result = JSON.parse(
      (await endsWith(0, inProcess(["grade", zip, "-a", id, "--format", "json"]))).stdout,
    );
    expect(result).toMatchObject({ status: "graded", score: 12, notes: [] });
    expect(Object.keys(unzipSync(readFileSync(zip)))).toEqual([...result.files].sort());
    for (const file of result.files) expect(stdout).toContain(file);
  });
});

describe("the other kits", () => {
  /** Releases a kit with nothing left out, and solves it. */
  async function inSolvedKit(id: string, work: (kit: string) => Promise<void>) {
    const kit = kitOf(id);
    expect((await endsWith(0, inProcess(["release", "-a", id, "--out", kit]))).stderr).toBe("");
    solve(id);
    await whileMoved(path.join(kitOf(INSTALLED), "node_modules"), path.join(kit, "node_modules"), () =>
      work(kit),
    );
  }

  it("battleship-classic is released with nothing left out", async () => {
    const id = "battleship-classic";
    expect((await endsWith(0, inProcess(["release", "-a", id, "--out", kitOf(id)]))).stderr).toBe("");
  });

  it("battleship packs own tests, and check warns of one that needs a member of the student's making", () =>
    inSolvedKit("battleship", async (kit) => {
      // parity.test.ts has plain Vitest run all of them.
      const { stdout: plain } = await endsWith(0, npm(["test", "--", "Coordinate"], kit));
      expect(plain).toMatch(/Test Files +2 passed/);
      expect((await endsWith(0, inKit("battleship", ["pack"]))).stderr).toBe("");
      const packed = Object.keys(unzipSync(readFileSync(path.join(kit, "battleship.zip"))));
      const ownTests = readdirSync(path.join(ROOT, "reference/battleship/tests/own"));
      expect(packed).toEqual(
        expect.arrayContaining(["src/Board.ts", ...ownTests.map((name) => `tests/own/${name}`)]),
      );

      rmSync(path.join(kit, "tests/own"), { recursive: true });
      writeFiles(kit, {
        "src/Coordinate.ts": read(kit, "src/Coordinate.ts").replace(
          "  copy()",
          "  sum() { return 3; }\n  copy()",
        ),
        "tests/own/sum.test.ts": `import { expect, it } from "vitest";
          import { Coordinate } from "../../src/Coordinate.js";
          it("sums", () => expect(new Coordinate(1, 2).sum()).toBe(3));`,
      });
      const { stdout } = await endsWith(
        0,
        inKit("battleship", ["check", "--only", "own-tests", "--format", "json"]),
      );
      const { notes, criteria } = JSON.parse(stdout);
      expect(criteria).toContainEqual(
        expect.objectContaining({ kind: "mutants", title: "Your tests pass on your own code" }),
      );
      expect(notes).toEqual([
        expect.stringMatching(/^tests\/own\/sum\.test\.ts:3 uses Coordinate\.sum, .* set aside/),
      ]);
    }));
});

/** A pre-test, a given file and a setting, as a student might leave them. */
function damagedFiles() {
  const { preTests } = JSON.parse(read(kitOf(INSTALLED), ".shipshape/kit.json"));
  const preTest = Object.keys(preTests).find((name) => name.endsWith(".test.ts"))!;
  return { [preTest]: "// gone", "src/Pen.ts": "export const broken: = ;", "tsconfig.json": "{" };
}

describe("on a laptop", () => {
  const id = INSTALLED;
  const kit = kitOf(id);
  const source = path.join(kit, "src/squares.ts");
  const checked = async (code: number, args: string[] = [], subFolder?: string) =>
    JSON.parse((await endsWith(code, inKit(id, ["check", "--format", "json", ...args], subFolder))).stdout);
  const breakWork = () => writeFileSync(source, read(source).replaceAll("orange", "green"));
  let faulty: { criteria: { id: string; items: { status: string }[] }[] };

  afterEach(() => solve(id));

  it("gives grade's verdicts from a sub-folder, whatever is done to pre-tests, given files and settings", async () => {
    breakWork();
    const graded = JSON.parse((await inProcess(["grade", kit, "-a", id, "--format", "json"])).stdout);
    writeFiles(kit, damagedFiles());
    faulty = await checked(1, [], "src");
    const verdicts = ({ criteria }: typeof graded) =>
      criteria.flatMap(({ items }: typeof graded) =>
        items
          .filter((item: typeof graded) => !item.hidden)
          .map(({ name, status }: typeof graded) => `${name}: ${status}`),
      );
    expect(verdicts(faulty)).toEqual(verdicts(graded));
    for (const name of Object.keys(damagedFiles()))
      writeFiles(kit, { [name]: read(ROOT, "student-template", id, name) });
  });

  it("packs a helper in src/, and says that one outside it is not graded", async () => {
    writeFiles(kit, {
      "src/lib/half.ts": "export const half = 0.5;",
      "notes/idea.ts": "export const idea = 1;",
    });
    appendFileSync(source, 'export { half } from "./lib/half.js";');
    const { stdout, stderr } = await endsWith(0, inKit(id, ["pack"], "src/lib"));
    expect(stdout).toContain("src/lib/half.ts");
    expect(stderr).toContain("notes/idea.ts");
    for (const folder of ["src/lib", "notes"]) rmSync(path.join(kit, folder), { recursive: true });
  });

  it("checks one criterion, and names a misspelt one", async () => {
    breakWork();
    const sound = faulty.criteria.find(({ items }) => items.every(({ status }) => status === "passed"))!;
    const only = (name: string) => inProcess(["check", "--only", name, "--format", "json"], { cwd: kit });
    expect(JSON.parse((await endsWith(0, only(sound.id))).stdout).criteria).toEqual([sound]);
    const { stderr } = await endsWith(2, only(`${sound.id}x`));
    expect(stderr).toContain(`Did you mean "${sound.id}"?`);
  });

  it("sends a staff command to the course's own copy", async () => {
    const { stderr } = await endsWith(2, inKit(id, ["release", "--out", "other"]));
    expect(stderr).toMatch(/^This is a student's copy of Shipshape/);
  });

  it("checks again on each save", async () => {
    const watcher = spawn(process.execPath, [".shipshape/run.js", "check", "--watch"], {
      cwd: kit,
      env: { ...process.env, ...USER_ENV },
    });
    let report = "";
    watcher.stdout.on("data", (chunk) => (report += chunk));
    const sees = async (pattern: RegExp) => {
      await vi.waitFor(() => expect(report).toMatch(pattern), { timeout: 120_000 });
      report = "";
    };
    try {
      await sees(/All \d+ checks passed/);
      breakWork();
      await sees(/green/);
      solve(id);
      await sees(/All \d+ checks passed/);
    } finally {
      watcher.kill();
      await new Promise((resolve) => watcher.on("close", resolve));
    }
  });

  it("tells too old a Node so in one sentence", async () => {
    const oldNode =
      'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "18.20.0" })';
    const { stderr } = await endsWith(
      2,
      runAsUser(process.execPath, ["--import", oldNode, ".shipshape/run.js", "check"], { cwd: kit }),
    );
    expect(stderr).toMatch(/^Node 18\.20\.0 is too old for Shipshape: install .*\n$/);
  });

  const whileRenamed = <Value>(place: string, name: string, work: (moved: string) => Promise<Value>) =>
    whileMoved(place, path.join(place, "..", name), work);
  const checkIn = (cwd: string) => runAsUser(process.execPath, [".shipshape/run.js", "check"], { cwd });

  it("says what to rename, below a folder that Vitest cannot work in", async () => {
    const { stderr } = await endsWith(2, whileRenamed(kit, "hw #1", checkIn));
    expect(stderr).toMatch(/^Vitest cannot run below a folder with "#" in its name: rename .*hw #1, .*\n$/);
  });

  it.runIf(process.platform === "win32")("works from a lower-case drive letter", async () => {
    const lower = kit.replace(/^[A-Z]/, (letter) => letter.toLowerCase());
    const command = path.join(lower, "node_modules/shipshape/bin/shipshape.js");
    await endsWith(0, runAsUser(process.execPath, [command, "check"], { cwd: lower }));
  });

  it("gives the fix for packages that were installed on another system", async () => {
    const scope = path.join(kit, "node_modules/@rolldown");
    const compiled = readdirSync(scope).filter((name) => name.startsWith("binding-"));
    const checkWithout = ([first, ...rest]: string[]): ReturnType<typeof checkIn> =>
      first ? whileRenamed(path.join(scope, first), `no-${first}`, () => checkWithout(rest)) : checkIn(kit);
    const { stderr } = await endsWith(2, checkWithout(compiled));
    expect(stderr).toMatch(/^The packages here were installed for another system.* run "npm ci" in .*\n$/);
  });

  describe.skipIf(NO_BASH)("in CI (needs bash and Python)", () => {
    // Classroom 50's script runs this too, so once is enough.
    const done = ["npm install --ignore-scripts"];

    it("GitHub gets annotations and a summary, with no secret", async () => {
      appendFileSync(source, 'const wrong: number = "text";');
      const file = path.join(kit, ".github/workflows/check.yml");
      const summary = path.join(scratch(), "summary.md");
      const { stdout } = await endsWith(
        1,
        runJob(readYaml(file).jobs.check, kit, { done, env: { GITHUB_STEP_SUMMARY: summary } }),
      );
      expect(stdout).toMatch(/^::error file=src\/squares\.ts,line=\d+/m);
      expect(read(summary)).toContain("squares.ts");
      expect(read(file)).not.toMatch(/secrets\./);
    });

    it("GitLab gets a JUnit file", async () => {
      const { script, artifacts } = readYaml(path.join(kit, ".gitlab-ci.yml")).check;
      await endsWith(
        0,
        runScript(
          script.filter((line) => !done.includes(line)),
          kit,
        ),
      );
      expect(read(kit, artifacts.reports.junit)).toContain("<testcase");
    });

    it("Classroom 50 gets a result from the instructor's kit, whatever the student's says", async () => {
      breakWork();
      const checkout = scratch({
        "src/squares.ts": read(source),
        ".shipshape/kit.json": "{}",
        "result.json": "forged",
        "release-body.md/in-the-way": "",
      });
      const bundle = scratch({ "autograder.py": read(kit, ".shipshape/autograder.py") });
      await endsWith(0, runAsUser("ln", ["-s", kit, "kit"], { cwd: bundle }));
      const env = {
        CLASSROOM: "ts101",
        ASSIGNMENT: id,
        OWNER: "student01",
        SUBMISSION_TAG: "submit/1",
        COMMIT_URL: "https://example.org/c",
      };
      await endsWith(0, runAsUser("python3", [path.join(bundle, "autograder.py")], { cwd: checkout, env }));
      const result = JSON.parse(read(checkout, "result.json"));
      expect(result).toMatchObject({
        schema: "classroom50/result/v1",
        classroom: "ts101",
        owner: "student01",
      });
      expect(result.score).toBeGreaterThan(0);
      expect(result.score).toBeLessThan(result["max-score"]);
      expect(read(checkout, "release-body.md")).toMatch(/## What to fix.*squares\.ts/s);
      expect(existsSync(path.join(checkout, "node_modules"))).toBe(false);
    });
  });
});

it("a later release repairs the given files, keeps the work, and brings a changed engine", async () => {
  const kit = kitOf(INSTALLED);
  const files = ["package.json", "package-lock.json", "rubric.schema.json"];
  const changed = scratch(Object.fromEntries(files.map((file) => [file, read(ROOT, file)])));
  for (const folder of ["bin", "dist", "graders/scaffold"])
    copyFolder(path.join(ROOT, folder), path.join(changed, folder));
  symlinkSync(path.join(ROOT, "node_modules"), path.join(changed, "node_modules"), "junction");
  appendFileSync(path.join(changed, "dist/cli/main.js"), 'console.error("the new engine");');
  const command = path.join(changed, "bin/shipshape.js");
  const work = read(kit, "src/squares.ts");
  writeFiles(kit, damagedFiles());
  await endsWith(0, run(process.execPath, [command, "release", "-a", INSTALLED, "--out", kit]));

  for (const name of Object.keys(damagedFiles()))
    expect(read(kit, name)).toBe(read(ROOT, "student-template", INSTALLED, name));
  expect(read(kit, "src/squares.ts")).toBe(work);
  expect(readdirSync(path.join(kit, ".shipshape")).filter((name) => name.endsWith(".tgz"))).toHaveLength(1);
  expect((await endsWith(2, inKit(INSTALLED, ["check"]))).stderr).toMatch(
    /^This kit has been updated: run "npm(\.cmd)? install"/,
  );
  await endsWith(0, npm(["install"], kit));
  expect((await endsWith(0, inKit(INSTALLED, ["pack"]))).stderr).toContain("the new engine");
});
