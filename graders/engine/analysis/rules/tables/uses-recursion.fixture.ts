import { testRule } from "../rule-tester.fixture.js";

testRule({
  use: { rule: "uses-recursion", in: "Tree.size" },
  around: (members) => `export class Tree { children: Tree[] = []; ${members} }`,
  passes: {
    "calling itself on a part":
      "size(): number { return this.children.reduce((sum, child) => sum + child.size(), 1); }",
    "an inner helper":
      "size() { const count = (t: Tree): number => t.children.map(count).length; return count(this); }",
  },
  fails: {
    "a loop":
      "size() { const all: Tree[] = [this]; for (const t of all) all.push(...t.children); return all.length; }",
    "a dead call": "size(): number { if (false) this.size(); return 1; }",
    "a namesake": "size() { return new Map().size; }",
  },
});
