import path from "node:path";
import { InputError } from "../../model/errors.js";
import { terminalLine } from "../../model/safe-text.js";
import { count, listOf } from "../../model/wording.js";
import type { FolderChanges } from "../../release/update-folder.js";
import { defineCommand } from "../command.js";
import { courseOptions } from "../options.js";

const DEFAULT_MINUTES = 10;
const MOST_MINUTES = 40;

function summary(out: string, { written, removed, kept, backups }: FolderChanges): string[] {
  return [
    `The students' kit is in ${out}: ${count(written.length, "file")} written.`,
    ...(removed.length > 0 ? [`Removed, as they are no longer part of it: ${listOf(removed)}.`] : []),
    ...(kept.length > 0 ? [`Left unchanged, because they are the student's work: ${listOf(kept)}.`] : []),
    ...Object.entries(backups).map(([name, copy]) => `${name} had been edited. That version is now ${copy}.`),
    'Next, in that folder: "npm install", then "npm run check".',
  ];
}

export const release = defineCommand({
  command: "release",
  describe: "Build the students' kit, or the Gradescope autograder",
  builder: (yargs) =>
    yargs
      .options({
        ...courseOptions,
        out: { type: "string", requiresArg: true, demandOption: true, describe: "The folder to write to" },
        for: { choices: ["students", "gradescope"] as const, default: "students", describe: "Who it is for" },
        reveal: {
          type: "string",
          array: true,
          requiresArg: true,
          describe: "Files that are allowed to contain secret text",
        },
        policy: {
          type: "string",
          requiresArg: true,
          describe: "For Gradescope: late penalties, as a JSON file",
        },
        minutes: {
          type: "number",
          requiresArg: true,
          describe: `For Gradescope: its time limit (default: ${DEFAULT_MINUTES})`,
        },
      })
      .check(({ for: reader, policy, minutes }) => {
        if (reader !== "gradescope" && (policy ?? minutes) !== undefined) {
          throw new InputError(
            "--policy and --minutes are for the autograder. Add --for gradescope, or leave them out.",
          );
        }
        if (minutes === undefined || (Number.isInteger(minutes) && minutes >= 1 && minutes <= MOST_MINUTES))
          return true;
        throw new InputError(`--minutes takes a whole number from 1 to ${MOST_MINUTES}.`);
      }),
  handler: async ({ for: reader, policy, minutes = DEFAULT_MINUTES, reveal = [], ...options }) => {
    const { openAssignment } = await import("../../course/material.js");
    const { releaseAutograder, releaseKit } = await import("../../release/release.js");
    const { course, material } = await openAssignment(options);
    const out = path.resolve(options.out);
    if (reader === "gradescope") {
      const file = await releaseAutograder(course, material, { out, policy, minutes });
      console.log(
        terminalLine(`Upload ${file} as the autograder. Keep it from students: it holds the solution.`),
      );
      return;
    }
    const { warnings, ...changes } = await releaseKit(course, material, { out, reveal });
    for (const warning of warnings) console.error(terminalLine(`Warning: ${warning}`));
    for (const line of summary(out, changes)) console.log(terminalLine(line));
  },
});
