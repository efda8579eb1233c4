import { defineCommand } from "../command.js";
import { startProcessesAhead } from "../head-start.js";
import { reportOptions, sandboxOption } from "../options.js";
import { folderArgument, workplaceOptions } from "../workplace-options.js";

export const check = defineCommand({
  command: "check [folder]",
  describe: "Check your work: types, pre-tests, structure and your own tests",
  builder: (yargs) =>
    yargs.positional("folder", folderArgument).options({
      watch: { type: "boolean", describe: "Check again each time a file is saved" },
      only: { type: "string", requiresArg: true, describe: "Check just this criterion, named by its id" },
      ...reportOptions,
      ...workplaceOptions,
      ...sandboxOption,
    }),
  handler: async (options) => {
    startProcessesAhead();
    const { runCheck } = await import("../run-check.js");
    await runCheck(options);
  },
});
