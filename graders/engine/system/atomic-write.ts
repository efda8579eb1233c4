import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import stubborn from "stubborn-fs";

const RETRY_MILLISECONDS = process.platform === "win32" ? 1500 : 0;

/** Retries on Windows, which refuses while a virus scanner or OneDrive has the file or folder open. */
export function renamePatiently(from: string, to: string): Promise<void> {
  return stubborn.retry.rename({ timeout: RETRY_MILLISECONDS })(from, to);
}

export interface WriteOptions {
  /** Where the file is written before it gets its name. It must be on the same drive. */
  scratchFolder?: string;
  /** Waits for the disk, so that the file survives a power cut. A file that can be made again need not. */
  flush?: boolean;
}

/**
 * Readers see the old file or the new one, never a part. Missing folders are made, and a link is replaced.
 * The package `atomically` cannot do this job: it writes through links, and misses a write that is cut short.
 */
export async function writeAtomically(
  file: string,
  content: string | Uint8Array,
  { scratchFolder = path.dirname(file), flush = true }: WriteOptions = {},
): Promise<void> {
  // A class is thousands of small files, on which the calls that do not block take four times as long.
  mkdirSync(path.dirname(file), { recursive: true });
  const scratch = path.join(scratchFolder, `.${randomUUID()}.partial`);
  try {
    writeFileSync(scratch, content, { flush });
    await renamePatiently(scratch, file);
  } catch (error) {
    await rm(scratch, { force: true });
    throw error;
  }
}
