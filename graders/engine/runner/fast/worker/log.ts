import { formatWithOptions } from "node:util";
import type { LogEntry } from "../../../model/item.js";
import type { Outcome } from "../../../model/outcome.js";
import { tidied } from "./stacks.js";

type ConsoleMethod = (...values: unknown[]) => void;

const PRINTING = ["log", "info", "debug", "dir", "dirxml", "table", "group", "groupCollapsed"];
const WARNING = ["error", "warn", "trace"];
const SILENT = [
  "groupEnd",
  "clear",
  "count",
  "countReset",
  "time",
  "timeEnd",
  "timeLog",
  "timeStamp",
  "profile",
  "profileEnd",
];

const NOT_AWAITED = /^Promise returned by `expect[^`]*` was not awaited/;

/** What code printed during one test, up to a cap. */
export class Log {
  /** Vitest has warned of an assertion with no `await`. That is no output of the student's, so it is not kept. */
  hasUnawaited: boolean = false;
  #entries: LogEntry[] = [];
  #room: number = 0;
  #dropped: number = 0;

  begin(characters: number): void {
    this.hasUnawaited = false;
    this.#entries = [];
    this.#room = characters;
    this.#dropped = 0;
  }

  get kept(): Pick<Outcome, "logs" | "droppedCharacters"> {
    return {
      logs: this.#entries.length > 0 ? this.#entries : undefined,
      droppedCharacters: this.#dropped > 0 ? this.#dropped : undefined,
    };
  }

  newConsole(): Record<string, ConsoleMethod> {
    const methods: Record<string, ConsoleMethod> = {
      assert: (holds, ...values) => void (holds || this.#write("error", ["Assertion failed", ...values])),
    };
    for (const name of PRINTING) methods[name] = (...values) => this.#write("log", values);
    for (const name of WARNING) methods[name] = (...values) => this.#write("error", values);
    for (const name of SILENT) methods[name] = () => undefined;
    return methods;
  }

  #write(stream: LogEntry["stream"], values: unknown[]): void {
    if (stream === "error" && typeof values[0] === "string" && NOT_AWAITED.test(values[0])) {
      this.hasUnawaited = true;
      return;
    }
    if (this.#room <= 0) {
      // Objects are no longer formatted, so that heavy logging cannot cost a time-out. They count as one character.
      for (const value of values) this.#dropped += (typeof value === "string" ? value.length : 1) + 1;
      return;
    }
    const text = tidied(formatWithOptions({ customInspect: false }, ...values));
    this.#entries.push({ stream, text: text.slice(0, this.#room) });
    this.#dropped += Math.max(0, text.length - this.#room);
    this.#room -= text.length + 1;
  }
}
