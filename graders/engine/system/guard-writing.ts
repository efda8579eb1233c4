import { errorCode, GraderError, InputError, messageOf } from "../model/errors.js";

/** Turns a failure to write into one sentence with its fix. */
export async function guardWriting<Value>(file: string, writing: Promise<Value>): Promise<Value> {
  try {
    return await writing;
  } catch (error) {
    const code = errorCode(error) ?? "";
    if (["ENOSPC", "EDQUOT", "EFBIG"].includes(code)) {
      throw new GraderError(
        `there is no room on the disk for ${file}. Free some and run the command again. What was stored is kept.`,
      );
    }
    const fix = ["ENOTDIR", "EEXIST", "EISDIR"].includes(code)
      ? "There is a file where a folder should be, or the reverse. Choose another path."
      : "Close any program that has it open, and check that you may write there.";
    throw new InputError(`Cannot write ${file} (${code || messageOf(error)}). ${fix}`);
  }
}
