import type { CommandModule } from "yargs";
import { defineCommand } from "../command.js";
import { EXIT } from "../exit-codes.js";
import { courseOptions, sandboxOption } from "../options.js";

export const verify: CommandModule = defineCommand({
  command: "verify",
  describe: "Check that the course grades correctly, before you release it",
  builder: (yargs) =>
    yargs.options({
      audit: { type: "boolean", describe: "Also look for faults that the tests would miss" },
      ...courseOptions,
      ...sandboxOption,
    }),
  handler: async (options) => {
    const { runVerify } = await import("../run-verify.js");
    if (!(await runVerify(options))) process.exitCode = EXIT.gateFailed;
  },
});
