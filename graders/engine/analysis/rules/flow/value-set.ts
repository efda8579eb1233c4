import type { Worklist } from "./worklist.js";

/** Anything that the analysis follows through a program: an object, a function, a class or a rule's marker. */
export abstract class Value {
  // Without a private member, the compiler would accept any object as a `Value`.
  declare private readonly isValue: true;
}

type Listener = (value: Value) => void;

/** The values that an expression, a variable or a field may hold. Values are added and never removed. */
export class ValueSet {
  #values: Set<Value> | undefined;
  #listeners: Listener[] | undefined;
  #targets: Set<ValueSet> | undefined;

  constructor(private readonly worklist: Worklist) {}

  get values(): Value[] {
    return [...(this.#values ?? [])];
  }

  has(value: Value): boolean {
    return this.#values?.has(value) ?? false;
  }

  add(value: Value): this {
    if (this.has(value)) return this;
    (this.#values ??= new Set()).add(value);
    if (this.#listeners) for (const listener of this.#listeners) this.worklist.add(() => listener(value));
    return this;
  }

  /** Calls the listener once for each value, including those that are added later. */
  each(listener: Listener): void {
    (this.#listeners ??= []).push(listener);
    if (this.#values) for (const value of this.#values) this.worklist.add(() => listener(value));
  }

  into(target: ValueSet): void {
    this.worklist.spend(1);
    if (target === this || this.#targets?.has(target)) return;
    (this.#targets ??= new Set()).add(target);
    this.each((value) => target.add(value));
  }
}
