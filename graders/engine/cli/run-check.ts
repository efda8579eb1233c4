import { statSync } from "node:fs";
import path from "node:path";
import { publicPart, type Kit } from "../course/kit.js";
import { findWorkplace, type Workplace, type WorkplaceChoice } from "../course/workplace.js";
import { Checker } from "../grading/checker.js";
import { decidingCriteria } from "../model/bonus.js";
import { InputError } from "../model/errors.js";
import { classify } from "../model/languages.js";
import type { Result } from "../model/result.js";
import { isFailure } from "../model/scoring.js";
import { forOwnCode, type SandboxChoice } from "../runner/runner.js";
import { watchFiles } from "../system/watch-files.js";
import { EXIT } from "./exit-codes.js";
import { writeReport, type ReportOptions } from "./write-report.js";

export interface CheckOptions extends WorkplaceChoice, Pick<ReportOptions, "format" | "output"> {
  watch?: boolean;
  only?: string;
  sandbox: SandboxChoice;
}

const CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H";

async function kitOf(workplace: Workplace, sandbox: SandboxChoice): Promise<Kit> {
  if ("manifest" in workplace) return workplace;
  const { manifestOf } = await import("../release/manifest.js");
  return publicPart(workplace.material, await manifestOf(workplace.material, sandbox));
}

function exitCodeOf({ status, criteria }: Result): number {
  if (status === "grader-error") return EXIT.graderFailed;
  const hasFailure = decidingCriteria(criteria).some(({ items }) => items.some(isFailure));
  return status !== "graded" || hasFailure ? EXIT.gateFailed : EXIT.done;
}

function checkOnEachSave(
  check: () => Promise<Result>,
  report: ReportOptions & { folder: string },
): Promise<never> {
  const output = report.output && path.resolve(report.output);
  const isWork = (file: string): boolean => classify(file.toLowerCase()) !== undefined && file !== output;
  return watchFiles(report.folder, isWork, async () => {
    const result = await check();
    if (process.stdout.isTTY && !output) process.stdout.write(CLEAR_SCREEN);
    await writeReport(result, report);
    console.error(
      `Checked at ${new Date().toLocaleTimeString()}. Save a file to check again, or press Ctrl+C to stop.`,
    );
  });
}

export async function runCheck({
  watch,
  only,
  format,
  output,
  sandbox,
  ...choice
}: CheckOptions): Promise<void> {
  const workplace = await findWorkplace(choice);
  const { folder } = workplace;
  if (watch && !statSync(folder).isDirectory())
    throw new InputError(`Only a folder can be watched. Unpack ${folder} first.`);
  const { material, manifest } = await kitOf(workplace, sandbox);
  const checker = new Checker(material, manifest, { sandbox: forOwnCode(sandbox), once: !watch });
  try {
    // This is imported late, so that it loads while the checker's processes start.
    const { readSubmission } = await import("../intake/submission.js");
    const check = async (): Promise<Result> =>
      checker.check(await readSubmission(folder, material), { only });
    if (watch) return await checkOnEachSave(check, { format, output, folder });
    const result = await check();
    await writeReport(result, { format, output, folder });
    process.exitCode = exitCodeOf(result);
  } finally {
    await checker.close();
  }
}
