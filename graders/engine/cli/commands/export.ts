import path from "node:path";
import type { CommandModule } from "yargs";
import { InputError } from "../../model/errors.js";
import { defineCommand } from "../command.js";
import { gradeOptions } from "../options.js";
import { textOption } from "../text-option.js";

function checkFiles({
  gradebook,
  feedback,
  output,
}: Partial<Record<"gradebook" | "feedback" | "output", string>>): void {
  if (gradebook === undefined && (feedback === undefined || output !== undefined)) {
    throw new InputError(
      "Name the LMS's gradebook after --gradebook. For the zip of feedback pages alone, give only --feedback <zip>.",
    );
  }
  if (feedback !== undefined && !/\.zip$/i.test(feedback))
    throw new InputError(
      `--feedback takes the name of the zip to write, such as feedback.zip. It was given "${feedback}".`,
    );
}

export const exportGrades: CommandModule = defineCommand({
  command: "export <out>",
  describe: "Fill in the LMS's gradebook file, or zip the feedback pages for it",
  builder: async (yargs) => {
    const { LMS_TABLE } = await import("../../lms/table.js");
    const choices = LMS_TABLE.flatMap(({ id, gradebook }) => (gradebook ? id : [])).sort();
    return yargs
      .positional("out", { type: "string", demandOption: true, describe: "The out folder of a batch" })
      .options({
        to: { choices, demandOption: true, describe: "The LMS" },
        gradebook: {
          ...textOption,
          describe: "The gradebook or grading worksheet, as the LMS exported it",
        },
        feedback: {
          ...textOption,
          describe: "Where to write the zip of feedback pages, for Moodle or Brightspace",
        },
        comments: {
          type: "boolean",
          describe:
            "Write each student's summary in the feedback column (default: unless that would harm a comment of staff's)",
        },
        output: {
          ...textOption,
          describe: "Where to write the filled-in copy (default: <out>/<lms>-upload.csv)",
        },
        column: { ...textOption, describe: "The heading of the column to fill in" },
        ...gradeOptions,
      });
  },
  handler: async (options) => {
    const { out, to, feedback, output } = options;
    checkFiles(options);
    const { exportClass } = await import("../../grading/class/export-class.js");
    const { tell, warn } = await import("../class-output.js");
    const { writeOutput } = await import("../write-output.js");
    const { gradebook, zip, warnings } = await exportClass(
      out,
      { ...options, zip: feedback !== undefined },
      tell,
    );
    const file = output ?? path.join(out, `${to}-upload.${gradebook?.ending}`);
    if (zip && feedback !== undefined) await writeOutput(feedback, zip.content, "--feedback");
    if (gradebook) await writeOutput(file, gradebook.content);
    if (gradebook && output === undefined && !process.stdout.isTTY) process.stdout.write(gradebook.content);
    warn(warnings);
    if (gradebook) tell(`Wrote ${gradebook.summary}. Upload ${file}.`);
    if (zip) tell(`Wrote ${zip.summary} to ${feedback}. ${zip.advice}`);
  },
});
