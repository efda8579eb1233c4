// Writes a reduction as statements that a student can paste into a test. They are both TypeScript and JavaScript.
import type { Example } from "../../model/finding.js";
import {
  ITERATOR,
  usedBy,
  type Answer,
  type Handle,
  type NamedStep,
  type Reading,
  type Reduction,
  type Value,
} from "../../model/trace.js";
import { shorten } from "../../model/wording.js";

export interface Vocabulary {
  /** The names that the assignment exports. */
  exports: readonly string[];
  /** The names of its public members. */
  publicNames: readonly string[];
  /** For each function with a parameter that is an enum: the members of each parameter's enum, by their full names. */
  enumParameters: Record<string, Record<string, string | number>[]>;
}

const LONGEST_INLINED = 40;
const LONGEST_EXAMPLE = 3000;
const LONGEST_ANSWER = 2000;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
/** What an example's own statements use, and the words that a class's name could turn into. */
const TAKEN =
  `console printed reported words each function class case catch const default delete do enum export
  import new package interface private public return static switch this void with yield`.split(/\s+/);

function codeOf(value: Value, nameOf: (handle: Handle) => string): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const list = (parts: readonly Value[]): string => parts.map((part) => codeOf(part, nameOf)).join(", ");
  if (Array.isArray(value)) return `[${list(value)}]`;
  if ("ref" in value || "export" in value) return nameOf(value);
  if ("code" in value) return value.code;
  if ("callback" in value) return value.callback;
  if ("set" in value) return `new Set([${list(value.set)}])`;
  if ("map" in value) return `new Map([${list(value.map)}])`;
  if ("date" in value) return `new Date("${new Date(value.date).toISOString()}")`;
  if ("regexp" in value) return `/${value.regexp.join("/")}`;
  if ("instance" in value) return `${value.instance} {…}`;
  const properties = value.object.map(([key, part]) => `${keyOf(key)}: ${codeOf(part, nameOf)}`);
  return properties.length > 0 ? `{ ${properties.join(", ")} }` : "{}";
}

function keyOf(key: string): string {
  if (key === "__proto__") return '["__proto__"]';
  return IDENTIFIER.test(key) ? key : JSON.stringify(key);
}

function accessOf(key: string): string {
  if (key === ITERATOR) return "[Symbol.iterator]";
  return IDENTIFIER.test(key) ? `.${key}` : `[${/^\d+$/.test(key) ? key : JSON.stringify(key)}]`;
}

function literal(value: Value): string {
  return codeOf(value, () => "");
}

function readingOf({ key, args }: Reading): string {
  return `each${accessOf(key)}${args ? `(${args.map(literal).join(", ")})` : ""}`;
}

/** If either is a text of several lines, both stand as they are, so that reports can compare them line by line. */
function answerTexts(expected: Answer, actual: Answer): Pick<Example, "expected" | "actual"> {
  const texts = [expected, actual].flatMap((answer) =>
    "value" in answer && typeof answer.value === "string" ? answer.value : [],
  );
  const standAsTheyAre = texts.length === 2 && texts.some((text) => text.trimEnd().includes("\n"));
  const textOf = (answer: Answer): string => {
    if ("thrown" in answer) return `throws ${answer.thrown}`;
    const { value } = answer;
    return shorten(standAsTheyAre && typeof value === "string" ? value : literal(value), LONGEST_ANSWER);
  };
  return { expected: textOf(expected), actual: textOf(actual) };
}

class Writer {
  readonly #statements: string[] = [];
  /** The variable that holds each step's value, or its expression where that is written in place. */
  readonly #names: Map<number, string> = new Map();
  readonly #taken: Set<string>;
  readonly #nameOf = (handle: Handle): string =>
    "export" in handle ? handle.export : (this.#names.get(handle.ref) ?? "undefined");

  constructor(
    private readonly reduction: Pick<Reduction, "steps" | "question">,
    private readonly vocabulary: Vocabulary,
  ) {
    this.#taken = new Set([...TAKEN, ...vocabulary.exports]);
  }

  write(): string[] {
    const { steps, question } = this.reduction;
    const uses = [
      ...steps.flatMap(usedBy),
      ...(question.about === "identity" ? [question.ref, question.ref] : []),
    ];
    const inlined = this.#inlinable(uses);
    for (const step of steps.slice(0, -1)) {
      const code = this.#expression(step);
      const isShort = code.length <= LONGEST_INLINED || step.action !== "new";
      if (inlined.has(step.id) && isShort && !step.awaits) this.#names.set(step.id, code);
      else if (step.throws) this.#statements.push(`try { ${code}; } catch {}`);
      else if (uses.includes(step.id)) this.#names.set(step.id, this.#declare(step.type, code));
      else this.#statements.push(`${code};`);
    }
    for (const last of steps.slice(-1)) this.#ask(last);
    return this.#statements;
  }

  /** The steps whose one use comes straight after them, so that writing them in place keeps the order of the calls. */
  #inlinable(uses: readonly number[]): Set<number> {
    const { steps } = this.reduction;
    const inlined = new Set<number>();
    const waiting: number[] = [];
    for (const step of steps) {
      for (const id of usedBy(step).reverse())
        if (waiting.at(-1) === id) inlined.add(waiting.pop() as number);
      if (uses.filter((use) => use === step.id).length === 1) waiting.push(step.id);
      else waiting.length = 0;
    }
    return inlined;
  }

  #declare(type: string | undefined, code: string): string {
    const stem =
      type === undefined || type === "Object" ? "value" : type.replace(/^./, (first) => first.toLowerCase());
    let name = stem;
    for (let number = 2; this.#taken.has(name); number++) name = `${stem}${number}`;
    this.#taken.add(name);
    this.#statements.push(`const ${name} = ${code};`);
    return name;
  }

  #arguments({ member = "", args }: NamedStep): string[] {
    const { enumParameters } = this.vocabulary;
    const enums = Object.hasOwn(enumParameters, member) ? enumParameters[member] : undefined;
    return args.map((value, index) => {
      const [name] = Object.entries(enums?.[index] ?? {}).find(([, each]) => each === value) ?? [];
      return name ?? codeOf(value, this.#nameOf);
    });
  }

  #expression(step: NamedStep, args: readonly string[] = this.#arguments(step)): string {
    const { action, key, awaits, member } = step;
    const target = this.#nameOf(step.on);
    if (action === "new") return `new ${target}(${args.join(", ")})`;
    if (action === "pick") return `[...${target}.values()][${key}]`;
    // The compiler would refuse an assignment to a protected field, which the test made in a subclass.
    if (action === "set" && member && key && !this.vocabulary.publicNames.includes(key))
      return `Object.assign(${target}, { ${keyOf(key)}: ${args.join()} })`;
    const access = `${target}${key === undefined ? "" : accessOf(key)}`;
    if (action === "set") return `${access} = ${args.join()}`;
    return `${awaits ? "await " : ""}${access}${action === "call" ? `(${args.join(", ")})` : ""}`;
  }

  #ask(step: NamedStep): void {
    const { question } = this.reduction;
    const args = this.#arguments(step);
    if (question.about === "argument")
      args[question.index] = this.#declare("input", args[question.index] ?? "");
    const code = this.#expression(step, args);
    const hear = (name: string, stream: string, last: string): string[] => [
      `let ${name} = "";`,
      `console.${stream} = (...words) => (${name} += words.join(" ") + "\\n");`,
      `${code};`,
      `${last};`,
    ];
    const statements = (): string[] => {
      switch (question.about) {
        case "log":
          return hear("printed", "log", "printed");
        case "error":
          return hear("reported", "error", 'reported.trim() !== ""');
        case "argument":
          return [`${code};`, `${args[question.index]};`];
        case "identity":
          return [`${code} === ${this.#nameOf({ ref: question.ref })};`];
        case "value": {
          if (!step.readings) return [`${code};`];
          const readings = step.readings.map(readingOf).join(", ");
          const each = step.readings.length === 1 ? readings : `[${readings}]`;
          return [`[...${code}].map((each) => ${each})${question.sorted ? ".sort()" : ""};`];
        }
      }
    };
    this.#statements.push(...statements());
  }
}

/** Undefined if the reduction is not confirmed, is too long to read, or its two answers read the same. */
export function exampleOf(reduction: Reduction, vocabulary: Vocabulary): Example | undefined {
  if (!reduction.answers) return undefined;
  const calls = new Writer(reduction, vocabulary).write();
  const texts = answerTexts(reduction.answers.expected, reduction.answers.actual);
  return calls.join().length <= LONGEST_EXAMPLE && texts.expected !== texts.actual
    ? { calls, ...texts }
    : undefined;
}
