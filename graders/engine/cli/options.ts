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

/** How scores become the grades that an LMS gets. */
export const gradeOptions = {
  scale: { type: "boolean", default: true, describe: "Scale the scores to the LMS's maximum" },
  "late-penalty": {
    type: "boolean",
    default: true,
    describe: "Take off the late penalty. Give --no-late-penalty if the LMS takes its own",
  },
  "include-pending": {
    type: "boolean",
    default: false,
    describe: "Also write scores that await a mark or a review",
  },
} as const;
