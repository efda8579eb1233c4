import type { CommandModule } from "yargs";
import { defineCommand } from "../command.js";

export const merge: CommandModule = defineCommand({
  command: "merge <folders..>",
  describe: "Join the shards of a class, or copies of it that were marked apart",
  builder: (yargs) =>
    yargs
      .positional("folders", {
        type: "string",
        array: true,
        demandOption: true,
        describe: "The out folder of each shard or copy",
      })
      .option("out", {
        type: "string",
        requiresArg: true,
        demandOption: true,
        describe: "The folder for the whole class",
      }),
  handler: async ({ folders, out }) => {
    const { mergeShards } = await import("../../grading/class/merge-shards.js");
    const { reportClass, tell } = await import("../class-output.js");
    reportClass(await mergeShards(folders, out, tell), out);
  },
});
