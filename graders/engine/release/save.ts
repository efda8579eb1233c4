import { statSync } from "node:fs";
import { InputError } from "../model/errors.js";
import { writeAtomically } from "../system/atomic-write.js";
import { guardWriting } from "../system/guard-writing.js";
import { findUpward } from "../system/package-root.js";

/** Writes a file whole, or says in one sentence why it cannot. */
export function save(file: string, content: string | Uint8Array): Promise<void> {
  return guardWriting(file, writeAtomically(file, content));
}

/** Refuses a path that is not a folder and cannot become one. */
export function requireRoomForFolder(folder: string): void {
  const nearest = findUpward(folder, ".");
  if (nearest === undefined)
    throw new InputError(`There is no such drive as that of ${folder}. Check the path.`);
  if (!statSync(nearest).isDirectory()) throw new InputError(`${nearest} is a file. Name a folder.`);
}
