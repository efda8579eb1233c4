import type { CommandModule } from "yargs";
import { InputError } from "../../model/errors.js";
import { defineCommand } from "../command.js";
import { courseOptions } from "../options.js";
import { textOption } from "../text-option.js";

const HIGHEST_PORT = 65_535;

function portFrom(typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  if (/^\d+$/.test(typed) && Number(typed) <= HIGHEST_PORT) return Number(typed);
  throw new InputError(`--port takes a whole number from 0 to ${HIGHEST_PORT}. It was given "${typed}".`);
}

function interruption(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => resolve());
  });
}

export const review: CommandModule = defineCommand({
  command: "review <out>",
  describe: "Read, comment on and mark a class in the browser",
  builder: (yargs) =>
    yargs
      .positional("out", { type: "string", demandOption: true, describe: "The out folder of a batch" })
      .options({
        as: { ...textOption, describe: "Your name as a marker (default: your login)" },
        port: { ...textOption, describe: "The port on 127.0.0.1. 0 picks a free one" },
        open: {
          type: "boolean",
          default: true,
          describe: "Open a browser. Give --no-open to only print the address",
        },
        course: { ...courseOptions.course, describe: "The course's folder, for grading a replacement" },
      }),
  handler: async ({ out, as, port: typedPort, open, course }) => {
    const port = portFrom(typedPort);
    if (as?.trim() === "") throw new InputError("--as needs your name as a marker, such as --as marker1.");
    const { serveReview } = await import("../../review/serve.js");
    const { defaultMarker } = await import("../../grading/marking/session.js");
    const { print, tell } = await import("../class-output.js");
    const marker = as?.trim() ?? defaultMarker();
    const { address, close } = await serveReview({ folder: out, marker, port, course, tell });
    const interrupted = interruption();
    print([address]);
    tell(`Marking as ${marker}. Whoever has that address can read and change the grades. Stop with Ctrl+C.`);
    if (open) {
      const { default: openBrowser } = await import("open");
      await openBrowser(address).catch(() => tell("No browser could be started. Open the address yourself."));
    }
    await interrupted;
    tell("Stopping, once the grades and the pages have every decision.");
    await close();
  },
});
