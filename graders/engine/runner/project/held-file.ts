import { closeSync, ftruncateSync, openSync, writeFileSync } from "node:fs";

/** A file that is empty as a run begins, and is written once later. It is opened first, so that no link can take its place. */
export class HeldFile {
  readonly #descriptor: number;

  constructor(readonly path: string) {
    this.#descriptor = openSync(path, "w");
  }

  write(contents: string | Buffer): void {
    ftruncateSync(this.#descriptor);
    writeFileSync(this.#descriptor, contents);
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
