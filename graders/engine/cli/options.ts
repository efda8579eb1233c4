import type { Options } from "yargs";

export const courseOptions = {
  course: {
    type: "string",
    requiresArg: true,
    describe: "The course's folder (default: found from here upward)",
  },
  assignment: { alias: "a", type: "string", requiresArg: true, describe: "The assignment's id" },
} as const satisfies Record<string, Options>;

export const sandboxOption = {
  sandbox: {
    choices: ["auto", "required", "off"],
    default: "auto",
    describe: "Whether student code runs in bubblewrap: where it works, always or never",
  },
} as const satisfies Record<string, Options>;

export const reportOptions = {
  format: {
    choices: ["terminal", "json", "html", "markdown", "junit", "github", "gradescope", "classroom50"],
    default: "terminal",
    describe: "The report's format",
  },
  output: { type: "string", requiresArg: true, describe: "Write the report to this file" },
} as const satisfies Record<string, Options>;
