import { HERE, testRule } from "../rule-tester.fixture.js";

testRule({
  use: { rule: "creates", in: "open", class: "Account" },
  around: (snippet) => `export class Account {}\n${snippet}`,
  passes: {
    "a class with no members": "export function open() { return new Account(); }",
    "a factory":
      "const make = <T>(kind: new () => T) => new kind(); export const open = () => make(Account);",
    "a subclass":
      "class Savings extends Account { constructor() { super(); } } export const open = () => new Savings();",
    "a field initialiser": "class Entry { account = new Account(); } export const open = () => new Entry();",
  },
  fails: {
    "an object literal": "export function open(): Account { return {}; }",
    "an object made elsewhere": "const only = new Account(); export function open() { return only; }",
    "dead code": "export function open() { if (false) new Account(); }",
  },
});

testRule({
  use: { rule: "creates", in: "open", class: "Account" },
  template: "export class Account {}\n// src/open.ts\nexport function open() { throw 1; }",
  around: (snippet) => `export class Account {}\n// src/open.ts\n${snippet}`,
  passes: {
    "the imported class": 'import { Account } from "./main.js"; export const open = () => new Account();',
  },
  fails: {
    "a namesake, and points at it": `class Account {} ${HERE}\nexport const open = () => new Account(); ${HERE}`,
  },
});
