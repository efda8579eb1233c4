import { closeSync, fchmodSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

const LARGEST_FILE = 64 * 2 ** 20;

/** A file that a run appends to. It is opened before the run, so that no link can take its place. */
export class AppendedFile {
  readonly #descriptor: number;
  readonly #decoder: StringDecoder = new StringDecoder("utf8");
  readonly #buffer: Buffer = Buffer.alloc(2 ** 16);
  #size: number = 0;
  #unfinishedLine: string = "";

  constructor(readonly path: string) {
    this.#descriptor = openSync(path, "w+");
    // The run may be another user's.
    fchmodSync(this.#descriptor, 0o666);
  }

  get isFull(): boolean {
    return this.#size > LARGEST_FILE;
  }

  newLines(): string[] {
    let text = this.#unfinishedLine;
    for (let read = -1; read !== 0 && !this.isFull; this.#size += read) {
      read = readSync(this.#descriptor, this.#buffer, 0, this.#buffer.length, this.#size);
      text += this.#decoder.write(this.#buffer.subarray(0, read));
    }
    const lines = text.split("\n");
    this.#unfinishedLine = lines.pop() ?? "";
    return lines;
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
