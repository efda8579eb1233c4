import { errorCode } from "../model/errors.js";

/** Stops the reading of one submission. The message names the cause and the fix. */
export class Hold extends Error {
  override readonly name: string = "Hold";
}

/** Runs `work`, and puts `subject` before the message of any Hold ("is damaged…"). A file system error becomes a Hold too. */
export async function about<Value>(subject: string, work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Hold) throw new Hold(`${subject} ${error.message}`);
    if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
    throw new Hold(
      `${subject} cannot be read (${errorCode(error)}). Check that it is there and may be read.`,
    );
  }
}
