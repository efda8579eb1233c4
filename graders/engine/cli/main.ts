import { hideBin } from "yargs/helpers";
import { runCommand } from "./run-command.js";

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

await runCommand(hideBin(process.argv));
