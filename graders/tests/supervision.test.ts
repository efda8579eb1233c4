// The grader's own processes: what they leave behind, and what happens when one dies.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it, vi } from "vitest";
import { inProcess } from "./support/in-process.js";
import { BIN, run, scratch, shipshape, writeFiles } from "./support/shipshape.js";
import {
  GOOD_TESTS,
  gradeAll,
  gradeInOneWorker,
  itemsOf,
  OWN_IMPORTS,
  plainCourse,
  scoresOf,
  source,
  tallyCourse,
} from "./support/tally-course.js";

const STUCK = '/^(a+)+$/.test("a".repeat(60) + "!");';
/** Only one test gives so long a name. */
const STUCK_ONCE = source({ label: `if (String(name).length > 1) ${STUCK}` });
const PATIENTLY = { timeout: 120_000, interval: 50 };
const course = tallyCourse();

interface Descendant {
  pid: number;
  command: string;
}

function descendantsOf(pid: number): Descendant[] {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8")
      .split(" ")
      .filter(Boolean)
      .map(Number);
    return children.flatMap((child) => [
      { pid: child, command: readFileSync(`/proc/${child}/cmdline`, "utf8") },
      ...descendantsOf(child),
    ]);
  } catch {
    return [];
  }
}

function stateOf(pid: number): string[] {
  return existsSync(`/proc/${pid}`)
    ? readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ")
    : ["Z"];
}

/** Starts a grade, and waits until a worker has spent a second of processor time in the student's code. */
async function stuckGrade(course: string, flags: string[] = []) {
  const temporary = scratch();
  const parameters = ["grade", scratch(STUCK_ONCE), "--course", course];
  const child = spawn(process.execPath, [BIN, ...parameters, "--format", "json", ...flags], {
    env: { ...process.env, TMPDIR: temporary },
  });
  let stdout = "";
  child.stdout.on("data", (chunk) => (stdout += chunk));
  const closed = once(child, "close");
  const isBusyWorker = ({ pid, command }: Descendant) =>
    command.includes("entry.js") && Number(stateOf(pid)[11]) > 150;
  await vi.waitUntil(() => descendantsOf(child.pid!).some(isBusyWorker), PATIENTLY);
  const processes = descendantsOf(child.pid!);
  const expectNothingLeft = () =>
    vi.waitFor(() => {
      expect(processes.filter(({ pid }) => stateOf(pid)[0] !== "Z")).toEqual([]);
      expect(readdirSync(temporary).filter((name) => /^shipshape-[\da-f-]{36}$/.test(name))).toEqual([]);
    }, PATIENTLY);
  expect(readdirSync(temporary)).not.toEqual([]);
  return { child, closed, processes, expectNothingLeft, output: () => stdout };
}

describe.runIf(process.platform === "linux")("with a worker stuck in student code", () => {
  const patient = tallyCourse({ limits: { testSeconds: 600 } });

  it.each([
    ["SIGINT", "auto"],
    ["SIGKILL", "auto"],
    ["SIGKILL", "off"],
  ] as const)("%s leaves no process and no folder (sandbox %s)", async (signal, sandbox) => {
    const { child, closed, expectNothingLeft } = await stuckGrade(patient, ["--sandbox", sandbox]);
    child.kill(signal);
    expect(await closed).toEqual([null, signal]);
    await expectNothingLeft();
  });

  it("a dead host is restarted, and the grade is right", async () => {
    const { closed, processes, expectNothingLeft, output } = await stuckGrade(
      plainCourse({ testSeconds: 2 }),
    );
    process.kill(processes.find(({ command }) => command.includes("host-process.js"))!.pid, "SIGKILL");
    expect(await closed).toEqual([0, null]);
    expect(scoresOf(JSON.parse(output()))).toMatchObject({ list: 10, label: 7.5, double: 10 });
    await expectNothingLeft();
  });
});

it.runIf(process.platform === "linux")("has no process left when the exported grade returns", async () => {
  const program = `
    import { readFileSync } from "node:fs";
    import { grade } from "shipshape";
    const { status } = await grade(process.argv[1], { course: process.argv[2] });
    console.log(JSON.stringify([status, readFileSync(\`/proc/self/task/\${process.pid}/children\`, "utf8")]));`;
  const args = ["--input-type=module", "-e", program, scratch(source()), plainCourse()];
  expect(JSON.parse((await run(process.execPath, args)).stdout)).toEqual(["graded", ""]);
});

it("holds a submission for review once its runaways have used up their budget", async () => {
  const hurried = plainCourse({ testSeconds: 0.5, runawaySeconds: 1 });
  const { slow } = await gradeInOneWorker(hurried, { slow: source({ label: STUCK }) });
  expect(slow).toMatchObject({ status: "needs-review", review: [expect.stringContaining("points so far")] });
  expect(itemsOf(slow, "list").map(({ status }) => status)).toEqual(["passed", "blocked"]);
  expect(slow.score).toBeGreaterThan(0);
});

it("gives the same result alone and among others, whatever chance and the date", async () => {
  const work = {
    ...source({
      list: "console.log(Math.random(), new Date(), Date()); if (this.amounts.length) return [Math.random(), Date.now()];",
    }),
    "tests/own/tally.test.ts": `${OWN_IMPORTS}${GOOD_TESTS}it.each([1, 2, 3, 4])("dice", () => expect(Math.random()).toBeLessThan(0.5));`,
  };
  const [{ a, b }, alone] = await Promise.all([
    gradeAll(course, {
      a: work,
      other: source({ list: "for (;;) Math.random();" }),
      b: { ...work, "src/unused.json": "1" },
    }),
    shipshape(["grade", scratch(work), "--course", course, "--format", "json"], {
      env: { TZ: "Asia/Tokyo" },
    }),
  ]);
  expect(itemsOf(a, "list")[0].evidence?.logs?.[0].text).toMatch(/^0\.\d+ 2030-/);
  for (const result of [b, JSON.parse(alone.stdout)]) {
    expect([result.criteria, result.ownTests, result.coverage]).toEqual([a.criteria, a.ownTests, a.coverage]);
  }
});

describe("the sandbox", () => {
  const plain = plainCourse();
  const gradeWith = (flags: string[], env: Record<string, string>, folder = plain) => {
    const work = scratch(source());
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    return inProcess(["grade", work, "--course", folder, "--format", "json", ...flags]);
  };

  it("when required, refuses to grade without bubblewrap", async () => {
    const outcome = await gradeWith(["--sandbox", "required"], { PATH: scratch() });
    expect(outcome).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("needs bubblewrap"),
    });
  });

  it.runIf(process.platform === "linux")("warns once of a bubblewrap that fails, and grades", async () => {
    const PATH = scratch({ bwrap: "#!/bin/sh\necho 'no user namespaces' >&2; exit 1\n" });
    chmodSync(path.join(PATH, "bwrap"), 0o755);
    const download = scratch();
    for (const student of ["student01", "student02"]) writeFiles(path.join(download, student), source());
    const out = scratch();
    const one = await gradeWith([], { PATH });
    const all = await shipshape(["batch", download, "--out", out, "--course", plain], { env: { PATH } });
    const overview = readFileSync(path.join(out, "staff/index.html"), "utf8");
    for (const text of [one.stderr, all.stderr, overview])
      expect(text.match(/without bubblewrap.*?\(no user namespaces\)/g)).toHaveLength(1);
    expect(JSON.parse(one.stdout)).toMatchObject({ status: "graded", sandbox: ["language", "permissions"] });
    expect(overview).toMatch(/Sandbox for 2 students: the language guard and Node.+?s permission model\./);
  });

  it("refuses a temporary folder in which the coverage would come out as none", async () => {
    const marked = path.join(scratch({ "C#/file": "" }), "C#");
    const outcome = await gradeWith([], { TMPDIR: marked, TEMP: marked, TMP: marked }, course);
    expect(outcome).toMatchObject({ code: 2, stdout: "" });
    expect(outcome.stderr).toMatch(
      /cannot measure coverage below .*C#, .* set (TMPDIR|TEMP) to another folder/,
    );
  });
});
