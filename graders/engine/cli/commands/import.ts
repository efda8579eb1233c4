import { defineCommand } from "../command.js";
import { EXIT } from "../exit-codes.js";
import { courseOptions, sandboxOption } from "../options.js";

export const importCommand = defineCommand({
  command: "import <project>",
  describe: "Make an assignment from an npm project that holds a solution and its tests",
  builder: (yargs) =>
    yargs
      .positional("project", { type: "string", demandOption: true, describe: "The project's folder" })
      .options({
        assignment: { ...courseOptions.assignment, demandOption: true, describe: "The new assignment's id" },
        course: { ...courseOptions.course, describe: "The course's folder, which is made if it is new" },
        points: { type: "number", requiresArg: true, default: 100, describe: "The assignment's points" },
        hidden: {
          type: "string",
          array: true,
          nargs: 1,
          describe: "A glob for tests that students do not get. May be repeated",
        },
        ...sandboxOption,
      }),
  handler: async (options) => {
    const { runImport } = await import("../run-import.js");
    if (!(await runImport(options))) process.exitCode = EXIT.gateFailed;
  },
});
