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
    describe: "A released kit to go by, in place of the one around the work",
  },
} as const satisfies Record<string, Options>;
