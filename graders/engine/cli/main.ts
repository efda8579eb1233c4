import { setFlagsFromString } from "node:v8";
import { hideBin } from "yargs/helpers";
import { endIdleChildren, keepIdleChildren } from "../system/idle-children.js";
import { OPTIMISE_LATE } from "../system/v8-flags.js";
import { runCommand } from "./run-command.js";

setFlagsFromString(OPTIMISE_LATE.child);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

keepIdleChildren();
await runCommand(hideBin(process.argv));
await endIdleChildren();
