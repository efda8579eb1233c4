import type { CommandModule } from "yargs";
import { InputError } from "../../model/errors.js";
import { terminalLine } from "../../model/safe-text.js";
import { defineCommand } from "../command.js";
import { EXIT } from "../exit-codes.js";
import { startProcessesAhead } from "../head-start.js";
import { courseOptions, reportOptions, sandboxOption } from "../options.js";

function readMinScore(text: string | undefined): number | undefined {
  if (text === undefined || /^\d*\.?\d+$/.test(text)) return text === undefined ? undefined : Number(text);
  throw new InputError(`--min-score takes a number of points, such as 60 or 7.5. It was given "${text}".`);
}

export const grade: CommandModule = defineCommand({
  command: "grade <submission>",
  describe: "Grade one submission against the whole rubric",
  builder: (yargs) =>
    yargs
      .positional("submission", { type: "string", demandOption: true, describe: "A folder or a zip" })
      .options({
        view: {
          choices: ["staff", "student"] as const,
          describe: "Who will read it (default: staff for terminal and json, else student)",
        },
        "min-score": { type: "string", requiresArg: true, describe: "Exit with 1 below this many points" },
        ...reportOptions,
        ...courseOptions,
        ...sandboxOption,
      }),
  handler: async ({
    submission,
    format,
    view,
    output,
    course,
    assignment,
    sandbox,
    minScore: minScoreText,
  }) => {
    const minScore = readMinScore(minScoreText);
    startProcessesAhead();
    const { refuseCheckOnlyFormat, writeReport } = await import("../write-report.js");
    refuseCheckOnlyFormat(format);
    const onWarning = (warning: string): void => console.error(terminalLine(`Warning: ${warning}`));
    const result = await (
      await import("../../grading/grade-one.js")
    ).grade(submission, { course, assignment, sandbox, onWarning });
    await writeReport(result, { format, view, output, folder: submission });
    if (result.status === "grader-error") throw new Error(result.error);
    if (minScore === undefined || (result.score !== null && result.score >= minScore)) return;
    console.error(
      `${result.score === null ? "There is no score" : `The score is ${result.score}`}, and --min-score asks for ${minScore}.`,
    );
    process.exitCode = EXIT.gateFailed;
  },
});
