import type { CommandModule } from "yargs";
import { adjustRequestFrom } from "../adjust-request.js";
import { defineCommand } from "../command.js";
import { courseOptions, sandboxOption } from "../options.js";
import { textOption } from "../text-option.js";

const MOST_CHANGES = 40;
const repeatable = { ...textOption, array: true, nargs: 1 } as const;

export const adjust: CommandModule = defineCommand({
  command: "adjust <out> [student]",
  describe: "Mark, comment, overrule, give points or an extension, or sign off a review",
  builder: (yargs) =>
    yargs
      // A reason may begin with a minus sign.
      .parserConfiguration({ "nargs-eats-options": true })
      .positional("out", { type: "string", demandOption: true, describe: "The out folder of a batch" })
      .positional("student", {
        type: "string",
        describe: "A student or a group. Leave it out to apply your edits of adjustments.csv",
      })
      .options({
        mark: { ...repeatable, describe: "Mark a manual criterion: <criterion>=<n>" },
        deduct: { ...repeatable, describe: "Apply a shared deduction: <name> or <name>@<file>:<line>" },
        undeduct: { ...repeatable, describe: "Take this shared deduction off the student" },
        clean: { ...repeatable, describe: "Mark this manual criterion as having no deductions" },
        comment: { ...textOption, describe: "Put the reason beside <file>:<line> in the student's feedback" },
        edit: {
          ...textOption,
          implies: "comment",
          describe: "The id of the comment that --comment rewrites",
        },
        item: { ...repeatable, describe: "Overrule one item: <id>=pass or <id>=fail" },
        points: { ...textOption, describe: "Add or subtract points, such as +2 or -0.5" },
        score: { ...textOption, describe: "Set the score outright, also for held or missing work" },
        due: { ...textOption, describe: 'Set this student\'s deadline, such as "2026-10-07 23:59"' },
        dismiss: {
          type: "boolean",
          describe: "Clear the present reasons for review, so that the score is final",
        },
        replace: { ...textOption, describe: "Grade this folder or zip in place of the download's files" },
        finding: {
          ...textOption,
          describe: "Overrule a finding for all who have it: <id>=pass or <id>=fail",
        },
        define: {
          ...textOption,
          describe: "Make or change a shared deduction: <name>=<points>. The reason is its text",
        },
        criterion: {
          ...textOption,
          implies: "define",
          describe: "The manual criterion of a new deduction, if there are several",
        },
        retire: { ...textOption, describe: "Remove this shared deduction from everyone" },
        share: { ...textOption, describe: "Share the marking evenly among these markers: <name>,<name>" },
        undo: { ...repeatable, describe: "Take back the decision with this id" },
        restore: { type: "boolean", describe: "Put back the rows that last went from adjustments.csv" },
        list: {
          type: "boolean",
          describe: "Show the decisions, ids and conflicts of the student or the class",
        },
        reason: { ...textOption, describe: "The reason, which the student sees" },
        as: { ...textOption, describe: "Your name in the log (default: your login name)" },
        course: {
          ...courseOptions.course,
          describe: "The course, for --replace (default: the one that you are in)",
        },
        ...sandboxOption,
      }),
  handler: async (options) => {
    const { out, student, list } = options;
    const request = adjustRequestFrom(options);
    const { changeLines, print, tell, warn } = await import("../class-output.js");
    if (list) {
      const { listDecisions } = await import("../../grading/marking/listing.js");
      return print(await listDecisions(out, student, options.as));
    }
    const { adjustClass } = await import("../../grading/class/adjust-class.js");
    const { changes, remarks, warnings, receipt } = await adjustClass(out, request, tell);
    const moved =
      changes.length > 0 ? changes.slice(0, MOST_CHANGES).flatMap(changeLines) : ["No score changed."];
    const more = changes.length > MOST_CHANGES ? [`And ${changes.length - MOST_CHANGES} more changed.`] : [];
    print([
      ...moved,
      ...more,
      ...remarks,
      ...(receipt ? [receipt] : []),
      "The grades and the pages are up to date.",
    ]);
    warn(warnings);
  },
});
