import path from "node:path";
import type { CommandModule } from "yargs";
import { defineCommand } from "../command.js";
import { textOption } from "../text-option.js";

export const exportGrades: CommandModule = defineCommand({
  command: "export <out>",
  describe: "Fill in the gradebook file that the LMS exported",
  builder: async (yargs) => {
    const { LMS_TABLE } = await import("../../lms/table.js");
    const choices = LMS_TABLE.flatMap(({ id, gradebook }) => (gradebook ? id : [])).sort();
    return yargs
      .positional("out", { type: "string", demandOption: true, describe: "The out folder of a batch" })
      .options({
        to: { choices, demandOption: true, describe: "The LMS" },
        gradebook: {
          ...textOption,
          demandOption: true,
          describe: "The gradebook or grading worksheet, as the LMS exported it",
        },
        output: {
          ...textOption,
          describe: "Where to write the filled-in copy (default: <out>/<lms>-upload.csv)",
        },
        column: { ...textOption, describe: "The heading of the column to fill in" },
        scale: { type: "boolean", default: true, describe: "Scale the scores to the LMS's maximum" },
        "late-penalty": {
          type: "boolean",
          default: true,
          describe: "Take off the late penalty. Give --no-late-penalty if the LMS takes its own",
        },
        "include-pending": {
          type: "boolean",
          default: false,
          describe: "Also write scores that await a mark or a review",
        },
      });
  },
  handler: async (options) => {
    const { exportClass } = await import("../../grading/class/export-class.js");
    const { tell, warn } = await import("../class-output.js");
    const { writeOutput } = await import("../write-output.js");
    const { content, summary, warnings } = await exportClass(options.out, options, tell);
    const file = options.output ?? path.join(options.out, `${options.to}-upload.csv`);
    await writeOutput(file, content);
    if (options.output === undefined && !process.stdout.isTTY) process.stdout.write(content);
    warn(warnings);
    tell(`Wrote ${summary}. Upload ${file}.`);
  },
});
