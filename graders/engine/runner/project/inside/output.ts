import { format, stripVTControlCharacters } from "node:util";
import type { LogEntry } from "../../../model/item.js";
import type { Outcome } from "../../../model/outcome.js";

/** What code printed during one test, up to a cap. */
export class Output {
  readonly #entries: LogEntry[] = [];
  #room: number;
  #dropped: number = 0;

  constructor(characters: number) {
    this.#room = characters;
  }

  get kept(): Pick<Outcome, "logs" | "droppedCharacters"> {
    return {
      logs: this.#entries.length > 0 ? this.#entries : undefined,
      droppedCharacters: this.#dropped > 0 ? this.#dropped : undefined,
    };
  }

  add(stream: LogEntry["stream"], values: readonly unknown[]): void {
    if (this.#room <= 0) {
      // Objects are no longer formatted, so that heavy logging cannot cost a time-out.
      for (const value of values) this.#dropped += (typeof value === "string" ? value.length : 1) + 1;
      return;
    }
    const text = stripVTControlCharacters(format(...values));
    this.#entries.push({ stream, text: text.slice(0, this.#room) });
    this.#dropped += Math.max(0, text.length - this.#room);
    this.#room -= text.length + 1;
  }
}
Object.freeze(Output.prototype);

type Print = Output["add"];

export function captureStreams(print: Print): void {
  for (const [stream, name] of [
    [process.stdout, "log"],
    [process.stderr, "error"],
  ] as const) {
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
      print(name, [(typeof chunk === "string" ? chunk : Buffer.from(chunk).toString()).replace(/\n$/, "")]);
      const callback = rest.at(-1);
      if (typeof callback === "function") process.nextTick(callback);
      return true;
    };
  }
}

/** For the consoles of Jest and Vitest, which do not write to the streams. */
export function captureConsole(target: Console, print: Print): void {
  for (const name of ["log", "info", "debug"] as const) target[name] = (...values) => print("log", values);
  for (const name of ["warn", "error"] as const) target[name] = (...values) => print("error", values);
}
