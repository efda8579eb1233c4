import { randomUUID } from "node:crypto";
import { closeSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { AppendedFile } from "../../appended-file.js";

/**
 * A worker's journal. A pipe would wake the host for each of a submission's thousand lines, so it is a file that the
 * host reads now and then. The file has no name, and so goes with the two processes.
 */
export class JournalFile {
  /** For the worker, which can only append. */
  readonly descriptor: number;
  readonly #file: AppendedFile = new AppendedFile(path.join(tmpdir(), `journal-${randomUUID()}`));
  #lastLines: string[] | undefined;

  constructor() {
    this.descriptor = openSync(this.#file.path, "a");
    rmSync(this.#file.path);
  }

  get isFull(): boolean {
    return this.#file.isFull;
  }

  newLines(): string[] {
    return this.#lastLines?.splice(0) ?? this.#file.newLines();
  }

  /** What the worker wrote last can still be read afterwards. */
  close(): void {
    this.#lastLines = this.#file.newLines();
    this.#file.close();
    closeSync(this.descriptor);
  }
}
