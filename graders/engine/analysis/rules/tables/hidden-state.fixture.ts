import { HERE, testRule } from "../rule-tester.fixture.js";

testRule({
  use: { rule: "hidden-state", in: "Account" },
  around: (snippet) => {
    const [members, base = "class Base {}"] = snippet.split("---");
    return `${base}\nexport class Account extends Base {\n run() {}\n${members}\n}`;
  },
  passes: {
    "each kind of hiding":
      "private a = 1; #b = 2; protected c = 3; constructor(private readonly d: number, e: number) { super(); this.#b = e; }",
    "statics and accessors":
      "static count = 0; #a = 1; get a() { return this.#a; } set a(a) { this.#a = a; } static up() { this.count++; } set() { this.a = 2; }",
    "fields that hold functions": `a = () => 1; b: Function = function () {}; c: any = this.run.bind(this); d?: (n: number) => void;
      constructor(public e: () => void) { super(); this.run = this.run.bind(this); }`,
    "a helper class with public fields":
      "private entry = new Entry(); --- class Base {} class Entry { sum = 0; }",
    "a field of a built-in base class": "clear() { this.length = 0; } --- const Base = Array;",
    "a protected field of the base class": "up() { this.sum++; } --- class Base { protected sum = 0; }",
  },
  fails: {
    "each public field": `a = 1; ${HERE}\n public readonly b: number[] = []; ${HERE}\n _c?: string; ${HERE}\n declare d: any; ${HERE}`,
    "parameter properties": `constructor(\n public a: number, ${HERE}\n readonly b: number, ${HERE}\n) { super(); }`,
    "an inherited field": `--- class Base { sum = 0; } ${HERE}`,
    "a list of functions": "steps = [() => 1];",
    "fields that are never declared": `constructor(b: number) { super();\n (this as any).a = 1; ${HERE}\n Object.assign(this, { b }); ${HERE}\n }`,
  },
});

testRule({
  use: { rule: "hidden-state", in: "Account" },
  passes: {},
  fails: { "a class of stubs": "export class Account { constructor() { throw 1; } run() { throw 1; } }" },
});
