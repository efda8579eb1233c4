import { appendFile, stat } from "node:fs/promises";
import path from "node:path";
import { InputError, messageOf } from "../model/errors.js";
import type { Result } from "../model/result.js";
import { studentView, type View } from "../model/student-view.js";
import { listOf } from "../model/wording.js";
import type { TerminalStyle } from "../reports/terminal/layout.js";
import { findUpward } from "../system/package-root.js";
import type { reportOptions } from "./options.js";
import { writeOutput } from "./write-output.js";

export type Format = (typeof reportOptions.format.choices)[number];

export interface ReportOptions {
  format: Format;
  view?: "staff" | "student";
  output?: string;
  /** The submission, so that annotations can name its files by their path in the repository. */
  folder?: string;
}

const WIDEST_READABLE = 110;

export function stdoutStyle(): TerminalStyle {
  const { isTTY, columns } = process.stdout;
  const { FORCE_COLOR, NO_COLOR } = process.env;
  const isForced = FORCE_COLOR !== undefined && FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return {
    colour: !NO_COLOR && (isForced || (isTTY === true && process.stdout.hasColors())),
    columns: Math.min((isTTY && columns) || 80, WIDEST_READABLE),
  };
}

/** `grade` calls this first, so that a wrong format is refused before any work is done. */
export function refuseCheckOnlyFormat(format: Format): void {
  if (format !== "classroom50") return;
  throw new InputError(
    "The classroom50 format is for check only: Classroom 50 publishes its grading bundle, so hidden tests " +
      'there would not be secret. Use "shipshape check --format classroom50", or grade with another format.',
  );
}

/** The folder's path from the top of its repository. Empty if it is the top, or lies in none. */
function pathInRepository(folder: string): string {
  const tops = [findUpward(folder, ".git"), process.env.GITHUB_WORKSPACE];
  const paths = (tops.some(Boolean) ? tops : [process.cwd()])
    .flatMap((top) => (top ? [path.relative(top, folder).split(path.sep)] : []))
    .filter(([first = ""]) => first !== ".." && !first.endsWith(":"));
  return paths.sort((a, b) => a.length - b.length)[0]?.join("/") ?? "";
}

/** Each format is loaded only when it is asked for, so that the terminal report starts quickly. */
const RENDERERS: Record<Format, (view: View, options: ReportOptions) => Promise<string>> = {
  terminal: async (view, { output }) =>
    (await import("../reports/terminal/report.js")).terminalReport(view, output ? undefined : stdoutStyle()),
  json: async (view) => (await import("../reports/json.js")).printableJson(view),
  html: async (view) => (await import("../reports/html/result-page.js")).resultPage(view),
  markdown: async (view) => (await import("../reports/markdown.js")).markdownReport(view),
  junit: async (view) => (await import("../reports/junit.js")).junitReport(view),
  github: async (view, { folder }) =>
    (await import("../reports/github.js")).githubReport(view, folder && pathInRepository(folder)),
  gradescope: async (view) => {
    // The file has no place for the staff's view, and standard output may be the file.
    if (view.view === "staff")
      console.error((await import("../reports/terminal/report.js")).terminalReport(view));
    return (await import("../reports/gradescope.js")).gradescopeReport(view);
  },
  classroom50: async (view) => {
    const { classroom50Report, missingVariables } = await import("../reports/classroom50.js");
    const missing = missingVariables(process.env);
    if (missing.length > 0)
      console.error(`This result is only a preview: Classroom 50 would set ${listOf(missing)}.`);
    return classroom50Report(view, process.env, new Date());
  },
};

async function appendStepSummary(view: View, file: string): Promise<void> {
  const { SUMMARY_BYTES } = await import("../reports/github.js");
  const { markdownReport } = await import("../reports/markdown.js");
  const used = (await stat(file).catch(() => undefined))?.size ?? 0;
  const gap = used > 0 ? "\n\n" : "";
  const summary = markdownReport(view, SUMMARY_BYTES - used - gap.length);
  await appendFile(file, summary && gap + summary).catch((error: unknown) => {
    throw new InputError(`Cannot write the step summary (${messageOf(error)}). Check GITHUB_STEP_SUMMARY.`);
  });
}

async function writeReleaseBody(view: View, file: string): Promise<void> {
  const { RELEASE_BODY_BYTES } = await import("../reports/classroom50.js");
  const { markdownReport } = await import("../reports/markdown.js");
  await writeOutput(file, markdownReport(view, RELEASE_BODY_BYTES));
}

export async function writeReport(result: Result, options: ReportOptions): Promise<void> {
  const { format, output } = options;
  if (result.mode === "grade") refuseCheckOnlyFormat(format);
  const reader = options.view ?? (format === "terminal" || format === "json" ? "staff" : "student");
  const view = reader === "staff" ? result : studentView(result);
  const report = await RENDERERS[format](view, options);
  if (output) await writeOutput(output, report);
  else process.stdout.write(report);
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (format === "github" && summaryFile) await appendStepSummary(view, summaryFile);
  const releaseFile = process.env.SHIPSHAPE_RELEASE_BODY;
  if (format === "classroom50" && releaseFile) await writeReleaseBody(view, releaseFile);
}
