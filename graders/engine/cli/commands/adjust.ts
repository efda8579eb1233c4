import type { CommandModule } from "yargs";
import type { AdjustmentText } from "../../gradebook/adjustment.js";
import type { AdjustRequest } from "../../grading/class/adjust-class.js";
import { InputError } from "../../model/errors.js";
import { defineCommand } from "../command.js";
import { textOption } from "../text-option.js";

interface Typed {
  student?: string;
  mark?: string[];
  points?: string;
  due?: string;
  dismiss?: boolean;
  restore?: boolean;
  reason?: string;
}

function splitMark(mark: string): { criterion: string; value: string } {
  const [, criterion, value] = /^([^=]+)=(.*)$/.exec(mark) ?? [];
  if (criterion !== undefined && value !== undefined) return { criterion: criterion.trim(), value };
  throw new InputError(`--mark takes <criterion>=<points>, such as style=4. It was given "${mark}".`);
}

function requestFrom({ student, mark = [], points, due, dismiss, restore, reason }: Typed): AdjustRequest {
  const asked: Omit<AdjustmentText, "reason">[] = mark.map((each) => ({ kind: "mark", ...splitMark(each) }));
  if (points !== undefined) asked.push({ kind: "points", criterion: "", value: points });
  if (due !== undefined) asked.push({ kind: "due", criterion: "", value: due });
  const decides = asked.length > 0 || dismiss === true;
  if (restore && decides) throw new InputError("Pass --restore alone, and adjust in a second command.");
  if (restore || (student === undefined && !decides && reason === undefined))
    return { student, adjustments: [], restore };
  if (student === undefined) throw new InputError("Name the student or the group after the out folder.");
  if (!decides) throw new InputError("Say what to adjust with --mark, --points, --due or --dismiss.");
  if (!reason?.trim()) throw new InputError("Say why with --reason. The student sees it.");
  const adjustments = asked.map((each) => ({ ...each, reason }));
  return { student, adjustments, dismiss: dismiss ? { reason } : undefined };
}

export const adjust: CommandModule = defineCommand({
  command: "adjust <out> [student]",
  describe: "Give a mark, points or an extension, or sign off a review",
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
        mark: { ...textOption, array: true, nargs: 1, describe: "Mark a manual criterion: <criterion>=<n>" },
        points: { ...textOption, describe: "Add or subtract points, such as +2 or -0.5" },
        due: { ...textOption, describe: 'Set this student\'s deadline, such as "2026-10-07 23:59"' },
        dismiss: {
          type: "boolean",
          describe: "Clear the present reasons for review, so that the score is final",
        },
        restore: { type: "boolean", describe: "Put back the rows that last went from adjustments.csv" },
        reason: { ...textOption, describe: "The reason, which the student sees" },
      }),
  handler: async (options) => {
    const request = requestFrom(options);
    const { adjustClass } = await import("../../grading/class/adjust-class.js");
    const { changeLines, print, tell, warn } = await import("../class-output.js");
    const { changes, remarks, warnings } = await adjustClass(options.out, request, tell);
    const moved = changes.length > 0 ? changes.flatMap(changeLines) : ["No score changed."];
    print([...moved, ...remarks, "The grades and the pages are up to date."]);
    warn(warnings);
  },
});
