import { statSync } from "node:fs";
import path from "node:path";
import { publicPart, type Kit } from "../course/kit.js";
import { findWorkplace, type Workplace, type WorkplaceChoice } from "../course/workplace.js";
import { Checker } from "../grading/checker.js";
import { readSubmission } from "../intake/submission.js";
import { InputError } from "../model/errors.js";
import type { Result } from "../model/result.js";
import { isFailure } from "../model/scoring.js";
import { watchFiles } from "../system/watch-files.js";
import { EXIT } from "./exit-codes.js";
import { writeReport, type Format } from "./write-report.js";

export interface CheckOptions extends WorkplaceChoice {
  watch?: boolean;
  only?: string;
  format: Format;
  output?: string;
  sandbox: "auto" | "required" | "off";
}

const CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H";

async function kitOf(workplace: Workplace, { sandbox }: CheckOptions): Promise<Kit> {
  if ("manifest" in workplace) return workplace;
  const { manifestOf } = await import("../release/manifest.js");
  return publicPart(workplace.material, await manifestOf(workplace.material, sandbox));
}

function exitCodeOf({ status, criteria }: Result): number {
  if (status === "grader-error") return EXIT.graderFailed;
  return status !== "graded" || criteria.some(({ items }) => items.some(isFailure))
    ? EXIT.gateFailed
    : EXIT.done;
}

export async function runCheck(options: CheckOptions): Promise<void> {
  const { watch, only, format, output, sandbox } = options;
  const workplace = await findWorkplace(options);
  const { folder } = workplace;
  if (watch && !statSync(folder).isDirectory())
    throw new InputError(`Only a folder can be watched. Unpack ${folder} first.`);
  const { material, manifest } = await kitOf(workplace, options);
  const checker = new Checker(material, manifest, { sandbox });
  const check = async (): Promise<Result> => checker.check(await readSubmission(folder, material), { only });
  try {
    if (!watch) {
      const result = await check();
      await writeReport(result, { format, output, folder });
      process.exitCode = exitCodeOf(result);
      return;
    }
    const isWork = (file: string): boolean =>
      /\.([cm]?[jt]sx?|json)$/i.test(file) && file !== path.resolve(output ?? "");
    await watchFiles(folder, isWork, async () => {
      const result = await check();
      if (process.stdout.isTTY && !output) process.stdout.write(CLEAR_SCREEN);
      await writeReport(result, { format, output, folder });
      console.error(
        `Checked at ${new Date().toLocaleTimeString()}. Save a file to check again, or press Ctrl+C to stop.`,
      );
    });
  } finally {
    await checker.close();
  }
}
