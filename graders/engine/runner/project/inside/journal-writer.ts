// Student code can open the journal too, so each line is numbered and signed with a key that it never sees.
// All that touches the key or an event is taken from the built-ins before that code can replace them.
import { createHmac, createSecretKey, randomUUID } from "node:crypto";
import { openSync, readFileSync, rmSync, writeSync } from "node:fs";
import type { Job, JournalEvent } from "../protocol.js";

export type Write = (event: JournalEvent) => void;

const { stringify } = JSON;
const { keys } = Object;
const { isArray } = Array;
const { apply } = Reflect;
const [write, hmac] = [writeSync, createHmac];
// eslint-disable-next-line @typescript-eslint/unbound-method -- they are called with `apply`
const { update, digest } = hmac("sha256", "key");

/** JSON that asks no `toJSON`, which student code could give to all objects. */
function serialise(value: unknown): string {
  if (typeof value !== "object" || value === null) return stringify(value) ?? "null";
  const names = keys(value);
  let text = "";
  for (let index = 0; index < names.length; index++) {
    const name = names[index] as keyof typeof value;
    if (value[name] === undefined) continue;
    text += `${text && ","}${isArray(value) ? "" : `${stringify(name)}:`}${serialise(value[name])}`;
  }
  return isArray(value) ? `[${text}]` : `{${text}}`;
}

export function journalWriter({ key, journal }: Pick<Job, "key" | "journal">): Write {
  const descriptor = openSync(journal, "a");
  const secret = createSecretKey(key, "utf8");
  const writer = randomUUID();
  let lines = 0;
  return (event) => {
    const line = `${writer} ${lines++} ${serialise(event)}`;
    const signer = hmac("sha256", secret);
    apply(update, signer, [line]);
    write(descriptor, `${apply<unknown, ["hex"], string>(digest, signer, ["hex"])} ${line}\n`);
  };
}

/** Reads the job that the command line names, and leaves no trace of it. */
export function takeJob(): Job {
  const [file = ""] = process.argv.splice(2);
  const job = JSON.parse(readFileSync(file, "utf8")) as Job;
  rmSync(file);
  return job;
}
