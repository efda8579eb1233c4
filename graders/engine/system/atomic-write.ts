import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "./read-files.js";

const WAITS_IN_MILLISECONDS = process.platform === "win32" ? [20, 80, 200, 400, 800] : [];

/** Windows refuses while any program has the file open, as a virus scanner or OneDrive does for a moment. */
export async function renamePatiently(from: string, to: string): Promise<void> {
  for (const wait of WAITS_IN_MILLISECONDS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!["EPERM", "EACCES", "EBUSY"].includes(errorCode(error) ?? "")) throw error;
      await sleep(wait);
    }
  }
  return rename(from, to);
}

/** Readers see the old file or the new one, never a part. Missing folders are made. */
export async function writeAtomically(
  file: string,
  content: string | Uint8Array,
  { scratchFolder = path.dirname(file), mode }: { scratchFolder?: string; mode?: number } = {},
): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  const scratch = path.join(scratchFolder, `.${randomUUID()}.partial`);
  try {
    await writeFile(scratch, content, { mode });
    await renamePatiently(scratch, file);
  } catch (error) {
    await rm(scratch, { force: true });
    throw error;
  }
}
