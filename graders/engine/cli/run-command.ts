import { readFileSync } from "node:fs";
import path from "node:path";
import yargs from "yargs";
import { InputError, messageOf } from "../model/errors.js";
import { terminalText } from "../model/safe-text.js";
import { IS_STUDENT_COPY, PACKAGE_ROOT, STAFF_COMMAND_REFUSAL } from "../system/package-root.js";
import { adjust } from "./commands/adjust.js";
import { batch } from "./commands/batch.js";
import { canvas } from "./commands/canvas.js";
import { check } from "./commands/check.js";
import { exportGrades } from "./commands/export.js";
import { grade } from "./commands/grade.js";
import { importCommand } from "./commands/import.js";
import { init } from "./commands/init.js";
import { merge } from "./commands/merge.js";
import { pack } from "./commands/pack.js";
import { release } from "./commands/release.js";
import { review } from "./commands/review.js";
import { template } from "./commands/template.js";
import { verify } from "./commands/verify.js";
import { EXIT } from "./exit-codes.js";

const { version } = JSON.parse(readFileSync(path.join(PACKAGE_ROOT, "package.json"), "utf8")) as {
  version: string;
};

const STUDENT_COMMANDS = ["check", "pack", "grade"];

/** Runs one command line, prints any error, and sets the exit code. */
export async function runCommand(args: string[]): Promise<void> {
  try {
    await yargs(args)
      .scriptName("shipshape")
      .locale("en")
      .version(version.replace(/-kit\w+$/, ""))
      .command([
        check,
        pack,
        grade,
        batch,
        review,
        adjust,
        merge,
        exportGrades,
        canvas,
        verify,
        release,
        template,
        init,
        importCommand,
      ])
      .demandCommand(1, "Name a command.")
      .recommendCommands()
      .strict()
      .exitProcess(false)
      .check((given, known) => {
        // yargs turns an option that is given twice into a list, and adds a copy of each under its name in camel case.
        const { array: lists } = known as unknown as { array: string[] };
        const isList = (name: string): boolean =>
          name === "_" ||
          lists.some((list) => list.replaceAll("-", "") === name.replaceAll("-", "").toLowerCase());
        const repeated = Object.keys(given).find(
          (name) => name.length > 1 && Array.isArray(given[name]) && !isList(name),
        );
        return repeated === undefined || `--${repeated} is given more than once. Keep one`;
      })
      .fail((message: string | null, error: Error | undefined) => {
        if (error instanceof Error && error.name !== "YError") throw error;
        const cause = (message ?? messageOf(error)).replace(/\s+/g, " ").replace(/([^.?])$/, "$1.");
        throw new InputError(`${cause} See "shipshape --help".`);
      })
      .parseAsync();
  } catch (thrown) {
    const lacksStaffPackage =
      IS_STUDENT_COPY && (thrown as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND";
    const error =
      lacksStaffPackage && !STUDENT_COMMANDS.includes(args[0] ?? "")
        ? new InputError(STAFF_COMMAND_REFUSAL)
        : thrown;
    const isInput = error instanceof InputError;
    console.error(terminalText(isInput ? error.message : `Shipshape failed: ${messageOf(error)}`));
    process.exitCode = isInput ? EXIT.badInput : EXIT.graderFailed;
  }
}
