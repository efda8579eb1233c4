import { readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { InputError } from "../model/errors.js";
import type { Result } from "../model/result.js";
import { readCommands } from "../reports/readers.fixture.js";
import {
  checked,
  criterion,
  failed,
  graded,
  MIXED,
  passed,
  SECRET,
  UNSCORED,
} from "../reports/results.fixture.js";
import { reportOptions } from "./options.js";
import { writeReport, type ReportOptions } from "./write-report.js";

const FORMATS = reportOptions.format.choices;
const GRADE_FORMATS = FORMATS.filter((format) => format !== "classroom50");

async function written(result: Result, options: ReportOptions, summary = "") {
  // In GitHub's own CI, the variable names the real summary.
  vi.stubEnv("GITHUB_STEP_SUMMARY", summary);
  const output = path.join(scratch(), "new folder", "report");
  await writeReport(result, { ...options, output });
  return readFileSync(output, "utf8");
}

/** Quicker than a file, which waits for the disk. */
async function printed(result: Result, options: ReportOptions) {
  vi.stubEnv("GITHUB_STEP_SUMMARY", "");
  vi.stubEnv("NO_COLOR", "1");
  const stdout = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  await writeReport(result, options);
  const text = stdout.mock.calls.join("");
  stdout.mockRestore();
  return text;
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe.each(GRADE_FORMATS)("%s", (format) => {
  it("shows secrets only in the staff view, which only terminal and json default to", async () => {
    const stderr = vi.spyOn(console, "error").mockImplementation(() => {});
    const showsSecret = async (view?: "staff" | "student") => {
      stderr.mockClear();
      return [await printed(MIXED, { format, view }), ...stderr.mock.calls].join().includes(SECRET);
    };
    expect(await showsSecret("staff")).toBe(true);
    expect(await showsSecret("student")).toBe(false);
    expect(await showsSecret()).toBe(format === "terminal" || format === "json");
  });

  it("shows 30 points over 7 tests as 30, and the smallest miss as less", async () => {
    expect(await printed(graded([criterion("A", 30, passed(7))]), { format })).toMatch(
      /Score: 30 \/ 30|"score": 30,/,
    );
    const nearly = await printed(
      graded([{ ...criterion("A", 30, [...passed(6), failed("tiny")]), score: 29.99 }]),
      { format },
    );
    expect(nearly).toMatch(/Score: 29.99 \/ 30|"score": 29.99,/);
    expect(nearly).not.toMatch(/ 30 \/ 30|"score": 30/);
  });

  it("gives work with no score no number, and keeps the grader's error from students", async () => {
    for (const result of UNSCORED) {
      const report = await printed(result, { format, view: "student" });
      expect(report).toMatch(/No score|"score": null/);
      expect(report).not.toMatch(new RegExp(`0 / 40|undefined|NaN|${SECRET}`));
      expect(report.includes('"score": 0')).toBe(format === "gradescope");
    }
  });
});

it.each(FORMATS)("writes a check as %s, with none of the rubric's points", async (format) => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const report = await written(checked([criterion("Adding", 17, [...passed(1), failed("adds two")])]), {
    format,
  });
  expect(report).toContain("adds two");
  expect(report).not.toMatch(/Score:|\/ 17|undefined|NaN/);
});

it("prints nothing but Gradescope's file on standard output, also in the staff's view", async () => {
  const stdout = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  vi.spyOn(console, "error").mockImplementation(() => {});
  await writeReport(MIXED, { format: "gradescope", view: "staff" });
  const text = stdout.mock.calls.join("");
  expect(JSON.parse(text).score).toBe(17);
  expect(text).not.toContain(SECRET);
});

it("writes the reasons for Classroom 50's release page, within GitHub's limit", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const file = path.join(scratch(), "release-body.md");
  vi.stubEnv("SHIPSHAPE_RELEASE_BODY", file);
  const criteria = Array.from({ length: 500 }, (_, index) =>
    criterion(`Part ${index}`, 1, [
      failed(`adds ${index}`, { reason: `Too few ${index}. ${"word ".repeat(60)}` }),
    ]),
  );
  await written(checked(criteria), { format: "classroom50" });
  const body = readFileSync(file, "utf8");
  expect(body).toMatch(/Too few 0.*does not fit/s);
  expect(body.length).toBeLessThan(125_000);
});

it("refuses classroom50 for a grade, and says why", async () => {
  await expect(written(MIXED, { format: "classroom50" })).rejects.toThrow(/check only.*would not be secret/);
});

it("names an output that cannot be written", async () => {
  const folder = scratch({ file: "kept" });
  for (const output of [folder, path.join(folder, "file", "report.txt")]) {
    const error = await writeReport(MIXED, { format: "json", output }).catch((error: unknown) => error);
    expect(error).toBeInstanceOf(InputError);
    expect((error as Error).message).toContain(output);
  }
});

// Making a link on Windows needs a privilege.
it.skipIf(process.platform === "win32")("never writes through a link at the output's path", async () => {
  const folder = scratch({ other: "kept" });
  symlinkSync(path.join(folder, "other"), path.join(folder, "report"));
  await writeReport(MIXED, { format: "json", output: path.join(folder, "report") });
  expect(readFileSync(path.join(folder, "other"), "utf8")).toBe("kept");
  expect(JSON.parse(readFileSync(path.join(folder, "report"), "utf8"))).toEqual(MIXED);
});

it("colours a terminal report when forced to, but never a file or under NO_COLOR", async () => {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  vi.stubEnv("FORCE_COLOR", "1");
  for (const noColour of ["", "1"]) {
    vi.stubEnv("NO_COLOR", noColour);
    await writeReport(MIXED, { format: "terminal" });
  }
  expect(write.mock.calls.map(([text]) => String(text).includes("\x1b["))).toEqual([true, false]);
  vi.stubEnv("NO_COLOR", "");
  expect(await written(MIXED, { format: "terminal" })).not.toContain("\x1b");
});

describe("on GitHub", () => {
  it.each([
    ["a checkout", { ".git/HEAD": "" }, "work/week1/src/Queue.ts"],
    ["a checkout below the workspace", { "work/.git/HEAD": "" }, "week1/src/Queue.ts"],
    ["a workspace with no .git", {}, "work/week1/src/Queue.ts"],
    ["the top of a checkout", { "work/week1/.git/HEAD": "" }, "src/Queue.ts"],
  ])("names files by their path in %s", async (_, files, expected) => {
    const workspace = scratch(files);
    vi.stubEnv("GITHUB_WORKSPACE", workspace);
    const log = await written(MIXED, { format: "github", folder: path.join(workspace, "work", "week1") });
    expect(readCommands(log)[0].properties.file).toBe(expected);
  });

  it("adds to the step summary, within what is left of its limit", async () => {
    const earlier = "x".repeat(1024 * 1024 - 900);
    const file = path.join(scratch({ summary: earlier }), "summary");
    await written(MIXED, { format: "github" }, file);
    const summary = readFileSync(file);
    expect(summary.length).toBeLessThanOrEqual(1024 * 1024);
    expect(summary.subarray(earlier.length).toString()).toMatch(
      /^\n\n# A queue.*Score: 17 \/ 40.*does not fit/s,
    );
  });
});
