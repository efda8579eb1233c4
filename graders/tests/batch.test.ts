import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { compiledFile } from "../engine/system/package-root.js";
import { inProcess } from "./support/in-process.js";
import {
  copyFolder,
  BIN,
  hasBubblewrap,
  run,
  scratch,
  shipshape,
  writeFiles,
  type Outcome,
} from "./support/shipshape.js";
import {
  gradesIn,
  hiddenTests,
  NO_NEGATIVES,
  RIGHT,
  rubric,
  textsIn,
  tinyCourse,
} from "./support/tiny-class.js";

const POLICY = { deadline: "2026-10-05 23:59", timeZone: "Europe/Madrid", penalty: { percentPerDay: 10 } };
const BATCH = ["batch", "class", "--roster", "roster.csv", "--policy", "policy.json", "--times", "times.csv"];

/** Graded once, into `out`. A test that changes anything works on a copy. */
const original = tinyCourse({
  "class/student01/src/double.ts": RIGHT,
  "class/student02/hw (1)/double.ts": NO_NEGATIVES,
  "class/student03/src/double.ts": `// Late\n${RIGHT}`,
  "class/student05.zip": "not a zip",
  "class/student07/src/double.ts": RIGHT.replace("return", "while (n < 0) n--;\n  return"),
  "class/notes.txt": "",
  "roster.csv":
    "id;name;group\nstudent01;=Placeholder Núñez;\nstudent02;;\nstudent03;;Team A\nstudent04;;Team A\nstudent05;;\nstudent06;;\nstudent07;;\n",
  "policy.json": JSON.stringify(POLICY),
  "times.csv":
    "student,submitted\nstudent01,2026-10-05 23:59\nstudent03,2026-10-07 09:00\nstudent07,2026-10-01 09:00\n",
});
let first: Outcome;

beforeAll(async () => {
  first = await shipshape([...BATCH, "--out", "out"], { cwd: original });
  expect(first.code, first.stderr).toBe(0);
});

function workplace(part = ".") {
  const cwd = scratch();
  copyFolder(path.join(original, part), path.join(cwd, part));
  const at = (...steps: string[]) => path.join(cwd, ...steps);
  const command = (...args: string[]) => inProcess(args, { cwd });
  return {
    cwd,
    at,
    command,
    /** With one job, which starts fewer processes and must give the first run's files all the same. */
    batch: (out = "out", ...more: string[]) => command(...BATCH, "--out", out, "--jobs", "1", ...more),
    /** Runs `script` first, in the same process, to bring about a fault at a known moment. */
    batchAfter: (script: string, out = "out") => {
      writeFiles(cwd, { "fault.cjs": `${script}\nrequire("node:module").syncBuiltinESMExports();` });
      return run(process.execPath, ["-r", "./fault.cjs", BIN, ...BATCH, "--out", out, "--jobs", "1"], {
        cwd,
      });
    },
    result: (student: string) => JSON.parse(readFileSync(at("out/results", `${student}.json`), "utf8")),
  };
}

const firstFiles = () => textsIn(path.join(original, "out"));

describe("batch", () => {
  it("gives every student a row, and no score that is a stand-in", () => {
    const rows = Object.values(gradesIn(path.join(original, "out")));
    expect(rows.map((row) => [row.student, row.status, row.score, row.lateness, row.edges].join())).toEqual([
      "student01,needs-review,8,on-time,4",
      "student02,needs-review,6,unknown,2",
      "student03,needs-review,6,late,4",
      "student04,needs-review,6,late,4",
      "student05,needs-review,,unknown,",
      "student06,missing,,,",
      "student07,needs-review,6,on-time,2",
    ]);
    expect(rows[0].name).toBe("'=Placeholder Núñez");
    expect(first.stderr).toMatch(/Grading: 1 of 5, about \d+ \w+ left[^]*Graded 5 submissions/);
    expect(first.stdout).toContain(path.join("out", "staff", "index.html"));
  });

  it("keeps hidden tests out of the feedback folder, and accounts for every file", () => {
    const files = firstFiles();
    const feedback = Object.keys(files).filter((file) => file.startsWith("feedback/"));
    expect(feedback.sort()).toEqual([1, 2, 3, 4, 5, 6, 7].map((n) => `feedback/student0${n}.html`));
    expect(files["feedback/student02.html"]).toContain("keeps the sign");
    expect(files["feedback/student02.html"]).not.toContain("7351");
    expect(files["staff/students/student02.html"]).toContain("7351");
    expect(files["staff/index.html"]).toContain("notes.txt");
  });

  it("lists who and what it finds in a dry run, and writes nothing", async () => {
    const { batch, at } = workplace();
    const { code, stdout } = await batch("fresh", "--dry-run");
    expect([code, existsSync(at("fresh"))]).toEqual([0, false]);
    expect(stdout).toMatch(/student02: to be graded\n {2}From: student02\n {2}Files: src\/double.ts/);
    expect(stdout).toMatch(
      /student05: held for review[^]*student06: missing[^]*notes.txt: belongs to nobody/,
    );
  });

  it("starts no process when nothing has changed, or only points, titles and hints", async () => {
    const { cwd, at, batch, batchAfter } = workplace();
    const again = () =>
      batchAfter('const c = require("node:child_process"); c.fork = c.spawn = () => process.exit(9);');
    expect((await again()).code).toBe(0);
    expect(textsIn(at("out"))).toEqual(firstFiles());

    writeFiles(cwd, {
      "rubric.json": rubric({ basics: 2, edges: 6 }),
      "graders/course/double/hidden/double.test.ts": hiddenTests().replace(
        "Think of debts.",
        "Mind the minus.",
      ),
    });
    const { code, stdout } = await again();
    expect([code, gradesIn(at("out")).student02.score]).toEqual([0, "5"]);
    expect(stdout).toMatch(/student02: 6 → 5\n +basics 4 → 2 \(now out of 2\)/);
    expect(readFileSync(at("out/feedback/student02.html"), "utf8")).toContain("Mind the minus.");

    rmSync(at(".shipshape-cache"), { recursive: true });
    await batch("fresh");
    expect(textsIn(at("out"))).toMatchObject(textsIn(at("fresh")));
  });

  it.runIf(hasBubblewrap)("grades again under another sandbox", async () => {
    const { batch, result } = workplace();
    expect(result("student01").sandbox).toEqual(["language", "permissions", "bubblewrap"]);
    expect((await batch("out", "--sandbox", "off")).stderr).toContain("Graded 4 submissions");
    expect(result("student01").sandbox).toEqual(["language", "permissions"]);
  });

  it("gives a grader-error to the one student on whom a custom rule throws, and writes the class", async () => {
    const { cwd, at, batch, command } = workplace();
    const course = JSON.parse(rubric());
    const rules = [{ rule: "custom", file: "rule.ts" }];
    course.assignments[0].criteria.push({ id: "own", title: "Own", points: 0, kind: "structure", rules });
    writeFiles(cwd, {
      "rubric.json": JSON.stringify(course),
      "rule.ts": `export default { title: "T", advice: "A", check({ files }) {
        if (files[0].getText().includes("Math.abs")) throw new Error("No such node"); } };`,
    });
    const { code, stderr } = await batch("fresh");
    expect([code, stderr]).toEqual([3, expect.stringMatching(/student02.*rule\.ts.*No such node/)]);
    expect(gradesIn(at("fresh"))).toMatchObject({
      student01: { score: "8" },
      student02: { status: "grader-error", score: "" },
    });
    expect(
      (await command("adjust", "fresh", "student01", "--mark", "style=2", "--reason", "Read")).code,
    ).toBe(0);
  });

  it("regrades only new work, lists decreases first, and keeps adjustments and earlier results", async () => {
    const { cwd, at, batch, command, result } = workplace();
    await command("adjust", "out", "student02", "--points", "+2", "--reason", "Agreed");
    const before = gradesIn(at("out"));
    writeFiles(cwd, {
      "class/student02/hw (1)/double.ts": RIGHT,
      "class/student07/src/double.ts": "export {};",
    });
    const { stdout, stderr } = await batch();
    expect(stderr).toContain("Graded 2 submissions; 3 unchanged");
    expect(stdout).toMatch(
      /student07: 6 → 0[^]*student02: 8 → 10\n +the submission changed\n +edges 2 → 4 \(no longer fails ".*keeps the sign"\)/,
    );
    expect(result("student02")).toMatchObject({ score: 10, adjustments: [{ value: 2, stale: true }] });

    writeFiles(cwd, { "graders/course/double/hidden/double.test.ts": hiddenTests(-1) });
    expect((await batch()).stderr).toContain("Graded 4 submissions");
    expect(result("student02").score).toBe(10);
    await command("adjust", "out", "student02", "--points", "2", "--reason", "Agreed");
    expect(result("student02").adjustments).toEqual([{ kind: "points", value: 2, reason: "Agreed" }]);

    expect((await command("merge", "out/history/1", "--out", "restored")).code).toBe(0);
    expect(gradesIn(at("restored"))).toEqual(before);
  });

  it("adds late work to the class, and grades nobody else", async () => {
    const { cwd, at, command } = workplace();
    const before = gradesIn(at("out"));
    writeFiles(cwd, { "late/student06/src/double.ts": RIGHT });
    const { stderr } = await command("batch", "late", "--out", "out", "--add", "--jobs", "1");
    expect(stderr).toContain("Graded 1 submission; 0 unchanged");
    expect(gradesIn(at("out"))).toEqual({ ...before, student06: expect.objectContaining({ score: "8" }) });
  });

  it("does only the rest after a kill, and two runs at once give the same files as one", async () => {
    const { cwd, at, batchAfter, command } = workplace();
    const dieWhileStoringThird = `const files = require("node:fs"), { rename } = files;
      let stored = 0;
      files.rename = (from, to, done) => /results.student/.test(to) && ++stored === 3 ? process.kill(process.pid, "SIGKILL") : rename(from, to, done);`;
    await batchAfter(dieWhileStoringThird, "killed");
    expect(readdirSync(at("killed/state/scratch"))).not.toEqual([]);
    expect((await command("adjust", "killed")).stderr).toMatch(/has not finished/);

    const batch = () => shipshape([...BATCH, "--out", "killed", "--jobs", "1"], { cwd });
    const runs = await Promise.all([batch(), batch()]);
    const graded = runs.map(({ stderr }) => /Graded (\d)/.exec(stderr)?.[1]).sort();
    expect(graded).toEqual(["0", expect.stringMatching(/[0-2]/)]);
    expect(textsIn(at("killed"))).toEqual(firstFiles());
  });

  it("keeps an earlier result when the grader fails, ends with 3, and tries again next time", async () => {
    const { cwd, at, batch, batchAfter, result } = workplace();
    const earlier = result("student02");
    const unseen = `// Nobody has handed this in before.\n${RIGHT}`;
    writeFiles(cwd, { "class/student02/hw (1)/double.ts": unseen, "class/student06/src/double.ts": unseen });
    const { code, stderr } = await batchAfter(`const c = require("node:child_process"), { fork } = c;
      c.fork = (file, options) => fork("gone.js", options);`);
    expect([code, result("student02")]).toEqual([3, earlier]);
    expect(stderr).toMatch(/The grader failed for 2 students/);
    expect(gradesIn(at("out"))).toMatchObject({
      student02: { review: expect.stringContaining("earlier run") },
      student06: { status: "grader-error", score: "" },
    });
    expect(await batch()).toMatchObject({ code: 0, stderr: expect.stringContaining("Graded 2 submissions") });
    expect([result("student02").score, result("student06").score]).toEqual([8, 8]);
  });

  it("changes nothing when the course is broken", async () => {
    const { at, batch } = workplace();
    rmSync(at("graders/course/double/hidden/double.test.ts"));
    expect(await batch()).toMatchObject({ code: 2, stderr: expect.stringContaining("edges") });
    expect(textsIn(at("out"))).toEqual(firstFiles());
  });

  it.each([
    [["--out", "class"], /is the folder of submissions/],
    [["--out", "class/student01/out"], /lies inside the folder of submissions/],
    [["--out", "roster.csv"], /Cannot write roster.csv/],
    [["--out", "out", "--jobs", "0"], /--jobs takes a whole number/],
    [[], /--out/],
  ])("refuses %j", async (args, why) => {
    expect(await inProcess([...BATCH, ...args], { cwd: original })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(why),
    });
  });
});

describe("merge", () => {
  it("gives the same files as one run, adjustments included", async () => {
    const { at, batch, command } = workplace();
    for (const [out, shard] of Object.entries({ one: "1/2", two: "2/2" })) {
      // Each shard reuses the stored stages, since another test checks that a fresh run gives the same files.
      copyFolder(at("out/state/stages"), at(out, "state/stages"));
      await batch(out, "--shard", shard);
    }
    for (const out of ["out", "two"])
      await command("adjust", out, "student02", "--mark", "style=1", "--reason", "Read");
    rmSync(at("rubric.json"));
    expect(await command("merge", "two", "--out", "both")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("1/2 is missing"),
    });
    expect((await command("merge", "two", "one", "--out", "both")).code).toBe(0);
    // The log has the time of each decision.
    const [merged, single] = ["both", "out"].map((out) => ({ ...textsIn(at(out)), "decisions.jsonl": "" }));
    expect(merged).toEqual(single);
  });
});

describe("adjust --replace", () => {
  it("grades other files, now and in later runs, until it is undone", async () => {
    const { cwd, at, batch, command, result } = workplace();
    writeFiles(cwd, { "fixed/src/double.ts": RIGHT });
    const { stdout } = await command(
      "adjust",
      "out",
      "student05",
      "--replace",
      "fixed",
      "--reason",
      "Unzipped",
    );
    expect(stdout).toMatch(/student05: no score → 8/);
    rmSync(at("fixed"), { recursive: true });
    rmSync(at("out/state/work"), { recursive: true });
    await batch();
    expect(result("student05")).toMatchObject({ score: 8, replacement: { was: { score: null } } });
    expect(readFileSync(at("out/feedback/student05.html"), "utf8")).toContain("Unzipped");
    await command("adjust", "out", "--undo", /--undo (\w+)/.exec(stdout)?.[1] ?? "");
    expect(gradesIn(at("out"))).toEqual(gradesIn(path.join(original, "out")));
  });
});

describe("with nothing but the out folder", () => {
  it("the grades catch up with a marking session that is killed as it saves", async () => {
    const { cwd, at } = workplace("out");
    const program = `
      const { MarkingSession } = await import(process.argv[1]);
      const session = await MarkingSession.open("out");
      await session.record([{ kind: "score", student: "student06", value: 3, reason: "Oral" }], "marker1");
      process.kill(process.pid, "SIGKILL");`;
    const session = pathToFileURL(compiledFile("grading/marking/session.js")).href;
    await run(process.execPath, ["--input-type=module", "-e", program, session], { cwd });
    const state = () => [gradesIn(at("out")).student06.score, ...readdirSync(at("out/state/locks"))];
    await expect.poll(state, { timeout: 60_000 }).toEqual(["3"]);
  });

  it("adjust marks, takes points and moves a deadline at once", async () => {
    const { at, command } = workplace("out");
    const marked = await command(
      "adjust",
      "out",
      "student01",
      "--mark",
      "style=0",
      "--points",
      "-2",
      "--reason",
      "-2 for a <b> reason",
    );
    expect(marked.stdout).toMatch(/student01.*: 8 → 6/);
    await command("adjust", "out", "Team A", "--due", "2026-10-07 12:00", "--reason", "Ill");
    expect(gradesIn(at("out"))).toMatchObject({
      student01: { status: "graded", score: "6", style: "0", adjustments: "-2" },
      student03: { score: "8", lateness: "on-time" },
      student04: { score: "8", lateness: "on-time" },
    });
    expect(readFileSync(at("out/feedback/student01.html"), "utf8")).toContain("-2 for a &lt;b");
  });

  it.each([
    [["student1", "--points", "1", "--reason", "Why"], /Did you mean "student01"/],
    [["student01", "--points", "1"], /--reason/],
    [["student01", "--mark", "style=3", "--points", "1", "--reason", "Why"], /from 0 to 2/],
  ])("adjust refuses %j and records nothing", async (args, why) => {
    const { at, command } = workplace("out");
    expect(await command("adjust", "out", ...args)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(why),
    });
    expect(textsIn(at("out"))).toEqual(firstFiles());
  });

  it("export applies edits of adjustments.csv, and writes only grades that are final", async () => {
    const { cwd, at, command } = workplace("out");
    const head = "Student,ID,SIS Login ID,Section,Doubling (1)\nPoints Possible,,,,10\n";
    const row = (n: number, grade = "") => `Student ${n},100${n},student0${n},A,${grade}\n`;
    writeFiles(cwd, { "canvas.csv": head + [1, 2, 5, 6].map((n) => row(n)).join("") });
    appendFileSync(at("out/adjustments.csv"), "student01,mark,style,1.5,Read\n");
    const exported = (...more: string[]) =>
      command("export", "out", "--to", "canvas", "--gradebook", "canvas.csv", ...more);

    const { code, stdout, stderr } = await exported();
    expect([code, stdout]).toEqual([0, head + row(1, "9.5")]);
    expect(readFileSync(at("out/canvas-upload.csv"), "utf8")).toBe(stdout);
    expect(stderr).toMatch(
      /pending for style.*: student02[^]*Held for review: student05[^]*Missing.*: student06/,
    );
    expect(gradesIn(at("out")).student01.score).toBe("9.5");
    expect((await exported("--include-pending")).stdout).toBe(head + row(1, "9.5") + row(2, "6"));
  });
});
