import { lstat, writeFile } from "node:fs/promises";
import { InputError, messageOf } from "../model/errors.js";
import { writeAtomically } from "../system/atomic-write.js";

/** Writes the file that the user named after `option`. */
export async function writeOutput(
  file: string,
  content: string | Uint8Array,
  option: string = "--output",
): Promise<void> {
  const existing = await lstat(file).catch(() => undefined);
  if (existing?.isDirectory())
    throw new InputError(`${file} is a folder. Give ${option} the name of a file.`);
  // A device or a pipe is written to directly. Any other link is replaced, because a student may have made it.
  const write = file.startsWith("/dev/") || existing?.isFIFO() ? writeFile : writeAtomically;
  await write(file, content).catch((error: unknown) => {
    throw new InputError(`Cannot write ${file} (${messageOf(error)}). Choose another ${option}.`);
  });
}
