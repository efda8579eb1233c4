import { testRule } from "../rule-tester.fixture.js";

testRule({
  use: { rule: "uses-loop", in: "draw" },
  passes: {
    for: "export function draw(n: number) { for (let i = 0; i < n; i++) console.log(i); }",
    "while on a variable":
      "export function draw() { var go = false, n = 0; go = true; while (go) go = ++n < 3; }",
    do: "export const draw = function (n: number) { do n--; while (n > 0); };",
    "for…of in a generator":
      "function* all(xs: number[]) { for (const x of xs) yield x; } export const draw = () => Array.from(all([1]));",
    "an iterator written out": `const steps = { [Symbol.iterator]: () => ({ next() { while (Math.random() > 0.5); return { done: true }; } }) };
      export const draw = () => [...steps];`,
    "a namespace and a renamed export":
      "namespace Art { export function run(n: number) { while (n--); } } const go = Art.run; export { go as draw };",
    "a constructor":
      "class Plan { constructor(n: number) { for (; n; n--); } } export function draw() { new Plan(3); }",
  },
  fails: {
    forEach: "export function draw(xs: number[]) { xs.forEach((x) => console.log(x)); }",
    "a helper that is never called":
      "function old(n: number) { while (n--); } export function draw() { void old; }",
    "a loop that never runs": "export function draw(n: number) { while (false) n++; return; for (;;); }",
    "a loop at the top of the file": "for (const x of [1]) console.log(x); export function draw() {}",
    "a namesake of a method of its argument":
      "class Decoy { stroke() { for (;;); } } export function draw(out: { stroke(): void }) { out.stroke(); }",
  },
});
