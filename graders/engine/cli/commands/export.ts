import type { CommandModule } from "yargs";
import { defineCommand } from "../command.js";

const text = { type: "string", requiresArg: true } as const;

export const exportGrades: CommandModule = defineCommand({
  command: "export <out>",
  describe: "Fill in the gradebook file that the LMS exported",
  builder: (yargs) =>
    yargs
      .positional("out", { type: "string", demandOption: true, describe: "The out folder of a batch" })
      .options({
        to: { choices: ["canvas", "moodle"] as const, demandOption: true, describe: "The LMS" },
        gradebook: {
          ...text,
          demandOption: true,
          describe: "Canvas's gradebook or Moodle's grading worksheet",
        },
        output: { ...text, describe: "Where to write the filled-in copy (default: <out>/<lms>-upload.csv)" },
        column: { ...text, describe: "The heading of the column to fill in" },
        scale: { type: "boolean", default: true, describe: "Scale the scores to the LMS's maximum" },
        "include-pending": {
          type: "boolean",
          default: false,
          describe: "Also write scores that await a mark or a review",
        },
      }),
  handler: async (options) => {
    const { exportClass } = await import("../../grading/class/export-class.js");
    const { tell, warn } = await import("../class-output.js");
    const { content, file, summary, warnings } = await exportClass(options.out, options, tell);
    if (options.output === undefined && !process.stdout.isTTY) process.stdout.write(content);
    warn(warnings);
    tell(`Wrote ${summary}. Upload ${file}.`);
  },
});
