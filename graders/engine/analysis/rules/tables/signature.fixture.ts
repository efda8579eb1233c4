import { testRule } from "../rule-tester.fixture.js";

const around = (members: string) => `type Names = string[]; export class Queue<Item> { ${members} }`;

testRule({
  use: {
    rule: "signature",
    in: "Queue.take",
    type: "(count: number, strict?: boolean) => string[]",
    access: "public",
    static: false,
  },
  around,
  passes: {
    "other names, an alias and a default": "take(n: number, exact = false): Names { return []; }",
    "an arrow property": "take = (n: number, exact?: boolean) => [String(n)];",
    "one of its overloads":
      "take(): string; take(n: number, b?: boolean): Array<string>; take(): any { return []; }",
  },
  fails: {
    "another result": "take(n: number, b?: boolean) { return n; }",
    any: "take(n: any, b?: boolean): Names { return []; }",
    "a required parameter": "take(n: number, b: boolean): Names { return []; }",
    "a private method": "#take(n: number, b?: boolean): Names { return []; }",
    "a static method": "static take(n: number, b?: boolean): Names { return []; }",
    "a missing method": "give() {}",
  },
});

testRule({
  use: {
    rule: "signature",
    in: "Queue.constructor",
    type: "(first: Map<string, T>, pair: [1, 'a' | null]) => Queue",
  },
  around,
  passes: { "a constructor": 'constructor(first: Map<string, Item>, pair: [1, null | "a"]) {}' },
  fails: { "another type argument": 'constructor(first: Map<number, Item>, pair: [1, null | "a"]) {}' },
});

testRule({
  use: { rule: "signature", in: "Queue.size", type: "number", readonly: true },
  around,
  passes: { "a readonly field": "readonly size = 3;", "a lone getter": "get size() { return 3; }" },
  fails: { "a field that can change": "size = 3;" },
});
