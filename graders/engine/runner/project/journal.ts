import { createHmac } from "node:crypto";
import type { JournalEvent } from "./protocol.js";

/** Reads what the agents have signed. From the first line that is forged, repeated or out of order, it believes nothing. */
export class JournalReader {
  isBroken: boolean = false;
  readonly #lines: Map<string, number> = new Map();

  constructor(private readonly key: string) {}

  eventsIn(lines: readonly string[]): JournalEvent[] {
    return lines.flatMap((line) => {
      const [, signature, signed = "", writer = "", number, event = ""] =
        /^(\w+) ((\S+) (\d+) (.*))$/s.exec(line) ?? [];
      const expected = this.#lines.get(writer) ?? 0;
      this.isBroken ||=
        Number(number) !== expected ||
        signature !== createHmac("sha256", this.key).update(signed).digest("hex");
      this.#lines.set(writer, expected + 1);
      return this.isBroken ? [] : (JSON.parse(event) as JournalEvent);
    });
  }
}
