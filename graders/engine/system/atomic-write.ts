import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";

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
    await rename(scratch, file);
  } catch (error) {
    await rm(scratch, { force: true });
    throw error;
  }
}
