import { testRule } from "../rule-tester.fixture.js";

const around = (account: string) => (snippet: string) => {
  const [members, rest = ""] = snippet.split("---");
  return `export class Account { ${account} }
  export class Bank {
    private accounts = new Map<string, any>();
    open(id: string, account: Account) { this.accounts.set(id, account); }
    ${members}
  }${rest}`;
};
const common = {
  use: { rule: "calls", in: "Bank.pay", targets: ["Account.debit", "Account.isEmpty"] },
  template: `export class Account { debit() { throw 1; } isEmpty() { throw 1; } }
    export class Bank { open() { throw 1; } pay() { throw 1; } }`,
};

testRule({
  ...common,
  around: around("sum = 1; debit() { this.sum--; } isEmpty() { return this.sum === 0; }"),
  passes: {
    "direct calls": "pay(a: Account | null) { a?.debit(); return a!.isEmpty(); }",
    "a receiver typed any": 'pay() { const a = this.accounts.get("x"); a.debit(); return a["isEmpty"](); }',
    "a receiver typed by an interface":
      "pay(a: Payer) { a.debit(); a.isEmpty(); } --- interface Payer { debit(): void; isEmpty(): boolean }",
    "a generic receiver":
      "pay<T extends Pick<Account, 'debit' | 'isEmpty'>>(a: T) { a.debit(); a.isEmpty(); }",
    "helpers and a getter":
      "a!: Account; pay() { this.#take(); return this.done; } #take() { this.a.debit(); } get done() { return this.a.isEmpty(); }",
    "a setter": "pay(a: Account) { this.payer = a; } set payer(a: Account) { a.debit(); a.isEmpty(); }",
    "helpers in other files": `pay(a: Account) { settle(a); } ---
      import settle from "./index.js";
      // src/index.ts
      export { settle as default } from "./settle.js";
      // src/settle.ts
      export function settle(a: import("./main.js").Account) { a.debit(); return a.isEmpty(); }`,
    callbacks:
      "pay(all: Account[]) { all.forEach(this.take, this); return all.every((a) => a.isEmpty()); } take(a: Account) { a.debit(); }",
    "a generator and an iterator": `pay(a: Account) { return [...new Steps(a)]; } ---
      class Steps { constructor(private a: Account) {} *[Symbol.iterator]() { yield this.a.debit(); yield this.a.isEmpty(); } }`,
    "bound and borrowed methods":
      "pay(a: Account) { const take = a.debit.bind(a); take(); return Account.prototype.isEmpty.apply(a); }",
    destructuring:
      "pay(a: Account) { const { debit, isEmpty: done } = a; debit.call(a); return done.call(a); }",
    "a table of handlers": `pay(a: Account, kind: string) { HANDLERS[kind](a); LATER.get(kind)!(a); } ---
      const HANDLERS: Record<string, (a: Account) => void> = { cash: (a) => a.debit() };
      const LATER = new Map([["cash", (a: Account) => a.isEmpty()]]);`,
    "a strategy object": `way: Way = new Cash(); pay(a: Account) { this.way.run(a); } ---
      abstract class Way { run(a: Account) { this.step(a); a.isEmpty(); } abstract step(a: Account): void }
      class Cash extends Way { step(a: Account) { a.debit(); } }`,
    "a function assigned in the constructor":
      "pay: (a: Account) => void; constructor() { this.pay = (a) => { a.debit(); a.isEmpty(); }; }",
    "a method bound in the constructor":
      "constructor() { this.pay = this.pay.bind(this); } pay(a: Account) { a.debit(); a.isEmpty(); }",
    "a wrapped method":
      "pay = logged((a: Account) => { a.debit(); a.isEmpty(); }); --- function logged(f: any) { return (...all: any[]) => f(...all); }",
    "a function hoisted from after the return":
      "pay(a: Account) { return run(); function run() { a.debit(); a.isEmpty(); } }",
    "a flag that a callback sets":
      "pay(all: Account[]) { let paid = false; all.forEach((a) => { a.debit(); paid = true; }); if (paid) all[0].isEmpty(); }",
    "a flag that a loop sets":
      "pay(a: Account) { let again = false; while (true) { if (again) { a.debit(); break; } again = true; } a.isEmpty(); }",
    "a field that can change":
      "on = false; pay(a: Account) { try { if (this.on) a.debit(); return; } finally { a.isEmpty(); } }",
    "a recursive predicate": `pay(a: Account) { a.debit(); if (isDeep(3)) a.isEmpty(); } ---
      function isDeep(n = 0): boolean { if (n === 0) return true; return isDeep(n - 1); }`,
    "an array that starts empty":
      "pay(a: Account) { const hit: Account[] = []; hit.push(a); if (hit.length > 0) hit[0].debit(); a.isEmpty(); }",
    "promises and timers":
      "async pay(a: Account) { await new Promise((done) => setTimeout(() => done(a.debit()))).then(() => a.isEmpty()); }",
  },
  fails: {
    "only one of them": "pay(a: Account) { a.debit(); return a.sum === 0; }",
    "a method that is named but not called":
      "pay(a: Account) { a.debit(); console.log(a.isEmpty); if (a.isEmpty) return [a.isEmpty.bind(a)]; }",
    "a function that is never called":
      "pay(a: Account) { a.debit(); const later = () => a.isEmpty(); } other(a: Account) { a.isEmpty(); }",
    "code after a return":
      "pay(a: Account) { if (a.sum) { return a.debit(); } else { throw 1; } a.isEmpty(); }",
    "code after an endless loop":
      "pay(a: Account) { for (;;) { if (a.sum) return a.debit(); } a.isEmpty(); }",
    "constant false conditions": `static readonly ASK = false;
      pay(a: Account) { a.debit(); false && a.isEmpty(); while (0) a.isEmpty(); if (Bank.ASK || FLAGS.ask) a.isEmpty(); } ---
      const FLAGS = { ask: false } as const;`,
    "a flag that is always passed as false":
      "pay(a: Account) { this.run(a, false); } run(a: Account, ask: boolean) { a.debit(); if (ask) a.isEmpty(); }",
    "a namesake in another class":
      "pay(a: Account) { a.debit(); const tally: any = new Tally(); tally.isEmpty(); } --- class Tally { isEmpty() {} }",
    "a namesake of its own":
      "pay(a: Account) { a.debit(); this.isEmpty(); ({ isEmpty() {} }).isEmpty(); } isEmpty() {}",
    "a stub": 'pay() { throw new Error("not implemented"); }',
  },
});

testRule({
  ...common,
  around: (account) => around(account)("pay(a: Account) { if (a.debit()) a.isEmpty(); }"),
  passes: {
    "targets that are arrow properties": "debit = () => {}; isEmpty = () => true;",
    "a target that wrongly gives a constant": "debit() { return false; } isEmpty() {}",
    "targets that are still stubs": "debit() { throw 1; } isEmpty() { throw 1; }",
  },
  fails: { "a missing target": "debit() {} isEmtpy() {}" },
});

testRule({
  ...common,
  passes: {
    "inherited methods": `import { Base, Teller } from "./base.js";
      export class Account extends Base {}
      export const Bank = class extends Teller { pay(a: Account) { super.settle(a); } };
      // src/base.ts
      export class Base { debit() {} isEmpty() {} }
      export class Teller { settle(a: Base) { a.debit(); a.isEmpty(); } }`,
    "a stored object that was first used through an inherited method": `class Base { name() {} isEmpty() {} }
      export class Account extends Base { debit() {} }
      export class Bank {
        all: Account[] = [];
        open(a: Account) { a.name(); this.all.push(a); }
        pay() { this.all[0].debit(); this.all[0].isEmpty(); }
      }`,
    "a stored object that is typed by its abstract base": `abstract class Base { name() {} abstract debit(): void; isEmpty() {} }
      export class Account extends Base { debit() {} }
      export class Bank {
        all: Base[] = [];
        open(a: Base) { a.name(); this.all.push(a); }
        pay() { this.all[0].debit(); this.all[0].isEmpty(); }
      }`,
  },
  fails: {
    "a look-alike in another file": `export class Account { debit() {} isEmpty() {} }
      export class Bank { pay() {} }
      // src/Bank.ts
      import { Account } from "./main.js";
      export class Bank { pay(a: Account) { a.debit(); a.isEmpty(); } }`,
  },
});
