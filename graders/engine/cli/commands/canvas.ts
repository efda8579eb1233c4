import type { CommandModule } from "yargs";
import { defineCommand } from "../command.js";
import { gradeOptions } from "../options.js";
import { textOption } from "../text-option.js";

const address = {
  type: "string",
  demandOption: true,
  describe: "The assignment's address, as in the browser",
} as const;
const timeout = {
  type: "number",
  default: 30,
  requiresArg: true,
  describe: "How many seconds Canvas may stay silent",
} as const;

const pull = defineCommand({
  command: "pull <address>",
  describe: "Fetch the work, with names, groups, times, deadlines and excusals",
  builder: (yargs) =>
    yargs.positional("address", address).options({
      out: { ...textOption, demandOption: true, describe: "The folder to fill, which batch then grades" },
      timeout,
    }),
  handler: async (options) => (await import("../run-canvas.js")).runPull(options),
});

const push = defineCommand({
  command: "push <out> <address>",
  describe: "List the grades and feedback pages to post, and with --yes post them",
  builder: (yargs) =>
    yargs
      .positional("out", { type: "string", demandOption: true, describe: "The out folder of a batch" })
      .positional("address", address)
      .options({
        yes: { type: "boolean", default: false, describe: "Post what is listed" },
        overwrite: {
          type: "boolean",
          default: false,
          describe: "Also replace grades that someone set in Canvas",
        },
        title: {
          ...textOption,
          describe: "The assignment's title in Canvas, for work that did not come from it",
        },
        scale: gradeOptions.scale,
        "late-penalty": gradeOptions["late-penalty"],
        timeout,
      }),
  handler: async (options) => (await import("../run-canvas.js")).runPush(options),
});

export const canvas: CommandModule = defineCommand({
  command: "canvas",
  describe: "Fetch work from Canvas, or post grades and feedback to it. The token is in CANVAS_TOKEN",
  builder: (yargs) => yargs.command([pull, push]).demandCommand(1, 'Name "pull" or "push" after "canvas".'),
  // One of the two commands above always runs in its place.
  handler: () => undefined,
});
