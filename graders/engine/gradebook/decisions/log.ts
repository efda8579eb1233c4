// decisions.jsonl: a line for each action of a marker. Lines are only ever added.
import { open, readFile, truncate } from "node:fs/promises";
import { z } from "zod";
import type { Decision, DecisionBody } from "../../model/decision.js";
import { errorCode, InputError, messageOf } from "../../model/errors.js";
import { guardWriting } from "../../system/guard-writing.js";
import { lockFolder } from "../folder-lock.js";
import { PATHS, type OutFolder } from "../out-folder.js";

/** What a marker decided in one step. It is one line, so a kill leaves all of it or none. */
export interface Action {
  action: string;
  by: string;
  at: string;
  decisions: DecisionBody[];
}

/** Says that adjustments.csv has been given these actions' rows. From then on, that file has the last word on them. */
export interface Receipt {
  copied: string[];
}

export interface Log {
  actions: Action[];
  decisions: Decision[];
  copied: ReadonlySet<string>;
}

export type Append = (lines: readonly (Action | Receipt)[]) => Promise<void>;

const VERSION = 1;
const RETRY_MILLISECONDS = 15;

const text = z.string();
const texts = z.array(text);
const place = z.object({ file: text, line: z.int().positive(), text, fileHash: text });
const common = z.object({ reason: text, replaces: texts.optional() });
const own = common.extend({ student: text, submission: text });
const body = z.discriminatedUnion("kind", [
  own.extend({ kind: z.literal("mark"), criterion: text, value: z.number(), outOf: z.number() }),
  own.extend({ kind: z.literal("points"), value: z.number() }),
  own.extend({ kind: z.literal("score"), value: z.number(), outOf: z.number() }),
  own.extend({ kind: z.literal("due"), value: text }),
  own.extend({ kind: z.literal("dismiss"), reviews: texts, confirms: texts }),
  own.extend({ kind: z.literal("item"), item: text, name: text, verdict: z.enum(["pass", "fail"]) }),
  own.extend({ kind: z.literal("comment"), place, edits: text.optional() }),
  own.extend({
    kind: z.literal("deductions"),
    criterion: text,
    applied: z.array(z.object({ deduction: text, place: place.optional() })),
    none: z.boolean().optional(),
    outOf: z.number(),
  }),
  own.extend({ kind: z.literal("replace"), replacement: text.regex(/^[\da-f]+$/) }),
  common.extend({
    kind: z.literal("define"),
    deduction: text,
    criterion: text,
    points: z.number(),
    text,
    removed: z.boolean().optional(),
  }),
  common.extend({ kind: z.literal("share"), markers: texts, order: texts }),
  common.extend({ kind: z.literal("undo"), decisions: texts }),
]) satisfies z.ZodType<DecisionBody>;
const lineShape = z
  .object({ schemaVersion: z.literal(VERSION), action: text, by: text, at: text, decisions: z.array(body) })
  .or(z.object({ schemaVersion: z.literal(VERSION), copied: texts }));

const expanded = new WeakMap<Action["decisions"], Decision[]>();

/** Gives the same objects for the same action, so that what is worked out from them can be kept. */
export function decisionsOf({ action, by, at, decisions }: Action): Decision[] {
  const idOf = (index: number): string => (decisions.length === 1 ? action : `${action}.${index + 1}`);
  const all =
    expanded.get(decisions) ?? decisions.map((each, index) => ({ ...each, id: idOf(index), action, by, at }));
  expanded.set(decisions, all);
  return all;
}

/** An action that stands twice, as in logs that were pasted together, counts once. */
export function logOf(lines: readonly (Action | Receipt)[]): Log {
  const actions = [
    ...new Map(lines.flatMap((line) => ("action" in line ? [[line.action, line]] : []))).values(),
  ];
  const copied = new Set(lines.flatMap((line) => ("copied" in line ? line.copied : [])));
  return { actions, decisions: actions.flatMap(decisionsOf), copied };
}

export function extended(log: Log, ...lines: (Action | Receipt)[]): Log {
  return logOf([...log.actions, { copied: [...log.copied] }, ...lines]);
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

export class DecisionLog {
  readonly #file: string;
  /** By its text, each line that was read before, so that a long session checks only new ones. */
  readonly #known: Map<string, Action | Receipt> = new Map();

  constructor(private readonly out: OutFolder) {
    this.#file = out.pathOf(PATHS.decisions);
  }

  /** Needs no lock. A last line that is cut short was never acknowledged, and is left out. */
  async read(): Promise<Log> {
    const lines = new TextDecoder().decode(await this.#bytes()).split("\n");
    if (parsed(lines.at(-1) ?? "") === undefined) lines.pop();
    return logOf(lines.flatMap((line, index) => (line.trim() === "" ? [] : this.#checked(line, index + 1))));
  }

  /** Runs `work` as the only writer of the log. This lock is not the folder's, which is held for seconds at a time. */
  async locked<Value>(work: (append: Append) => Promise<Value>): Promise<Value> {
    const locking = lockFolder(this.out.pathOf(PATHS.logLocks), () => undefined, RETRY_MILLISECONDS);
    const lock = await guardWriting(this.#file, locking);
    try {
      return await work((lines) => guardWriting(this.#file, this.#append(lines)));
    } finally {
      await lock.release();
    }
  }

  /** The lines are on the disk when it returns. */
  async #append(lines: readonly (Action | Receipt)[]): Promise<void> {
    const bytes = await this.#bytes();
    const end = bytes.lastIndexOf("\n") + 1;
    const isUnended = parsed(new TextDecoder().decode(bytes.subarray(end))) !== undefined;
    const added = lines.map((line) => `${JSON.stringify({ schemaVersion: VERSION, ...line })}\n`).join("");
    if (!isUnended && end < bytes.length) await truncate(this.#file, end);
    const handle = await open(this.#file, "a");
    try {
      await handle.writeFile(isUnended ? `\n${added}` : added);
      await handle.sync();
    } finally {
      await handle.close();
    }
  }

  async #bytes(): Promise<Buffer> {
    return readFile(this.#file).catch((error: unknown) => {
      if (errorCode(error) === "ENOENT") return Buffer.alloc(0);
      throw new InputError(`Cannot read ${this.#file}: ${messageOf(error)}`);
    });
  }

  #checked(line: string, number: number): Action | Receipt {
    const known = this.#known.get(line);
    if (known) return known;
    const data = parsed(line) as { schemaVersion?: unknown } | null | undefined;
    const checked = lineShape.safeParse(data).data;
    if (checked) {
      this.#known.set(line, checked);
      return checked;
    }
    throw new InputError(
      Number(data?.schemaVersion) > VERSION
        ? `A newer Shipshape wrote line ${number} of ${this.#file}. Install that version.`
        : `${this.#file}, line ${number}: this is not a decision as Shipshape writes it. Restore the line from a copy of the folder, or delete it and decide that again.`,
    );
  }
}
