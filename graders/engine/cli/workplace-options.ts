import type { Options, PositionalOptions } from "yargs";
import { courseOptions } from "./options.js";

export const folderArgument = {
  type: "string",
  describe: "Your work (default: the folder that you are in)",
} as const satisfies PositionalOptions;

/** How `check` and `pack` are told which assignment the work is for. */
export const workplaceOptions = {
  ...courseOptions,
  kit: {
    type: "string",
    requiresArg: true,
    conflicts: "course",
    describe: "The folder of a released kit (default: the kit that contains your work)",
  },
} as const satisfies Record<string, Options>;
