import type { CommandModule } from "yargs";
import { InputError } from "../../model/errors.js";
import { count } from "../../model/wording.js";
import { defineCommand } from "../command.js";
import { courseOptions, sandboxOption } from "../options.js";
import { textOption } from "../text-option.js";

const MOST_JOBS = 256;

function readJobs(jobs: string | undefined): number | undefined {
  if (jobs === undefined) return undefined;
  if (/^\d+$/.test(jobs) && Number(jobs) >= 1 && Number(jobs) <= MOST_JOBS) return Number(jobs);
  throw new InputError(`--jobs takes a whole number from 1 to ${MOST_JOBS}. It was given "${jobs}".`);
}

export const batch: CommandModule = defineCommand({
  command: "batch <download>",
  describe: "Grade a whole class",
  builder: (yargs) =>
    yargs
      .positional("download", {
        type: "string",
        demandOption: true,
        describe: "The LMS's download, or a folder with a folder or zip for each student",
      })
      .options({
        out: { ...textOption, describe: "The folder for grades, results and pages" },
        roster: { ...textOption, describe: "A CSV file of the students, and their groups" },
        policy: { ...textOption, describe: "A JSON file with the deadline, late penalty and extensions" },
        times: { ...textOption, describe: "A CSV file of hand-in times, where the download has none" },
        jobs: {
          ...textOption,
          describe: "How many to grade at once (default: one for each core, as far as memory allows)",
        },
        shard: { ...textOption, describe: "Grade only part i of n, such as 2/4" },
        add: { type: "boolean", describe: "Add these students to the class in --out, and keep the others" },
        earlier: {
          ...textOption,
          array: true,
          describe: "The out folders of the term's earlier assignments, for free late days",
        },
        "compare-with": {
          ...textOption,
          array: true,
          describe: "Other years' downloads or out folders, for the similarity check",
        },
        "dry-run": { type: "boolean", describe: "List who and what was found, and write nothing" },
        ...courseOptions,
        ...sandboxOption,
      }),
  handler: async (options) => {
    const { download, out, roster, policy, times, sandbox, add, earlier, compareWith } = options;
    const { parseShard } = await import("../../gradebook/shards.js");
    const shard = options.shard === undefined ? undefined : parseShard(options.shard);
    const input = {
      download,
      out,
      roster,
      policy,
      times,
      shard,
      sandbox,
      add,
      earlier,
      compareWith,
      jobs: readJobs(options.jobs),
    };
    const { openAssignment } = await import("../../course/material.js");
    const { print, reportClass, tell, warn } = await import("../class-output.js");

    if (options.dryRun) {
      const { dryRun } = await import("../../grading/class/dry-run.js");
      const { lines, warnings } = await dryRun((await openAssignment(options)).material, input);
      print(lines);
      return warn(warnings);
    }

    if (!out) throw new InputError("Name a folder for the results with --out, or pass --dry-run.");
    const { material } = await openAssignment(options);
    const { runClass } = await import("../../grading/class/run-class.js");
    const bar = new (await import("../progress-bar.js")).ProgressBar("Grading");
    const progress = (done: number, total: number): void => bar.update(done, total);
    const outcome = await runClass(material, { ...input, out }, { tell, progress }).finally(() => bar.stop());
    tell(`Graded ${count(outcome.graded, "submission")}; ${outcome.unchanged} unchanged.`);
    reportClass(outcome, out);
  },
});
