import { HERE, testRule } from "../rule-tester.fixture.js";

testRule({
  use: { rule: "no-recursion", in: "draw" },
  passes: {
    "a helper called twice":
      "const step = (n: number) => n / 2; export function draw(n: number) { step(step(n)); }",
    "recursion that it never reaches":
      "function old(n: number): number { return old(n); } export function draw() { return; draw(); }",
    "a repeater inside a repeater": `function times(n: number, run: () => void) { while (n--) run(); }
      export function draw() { times(2, () => times(3, () => times(4, () => times(5, () => {})))); }`,
    "composed functions": `const then = (f: any, g: any) => (n: number) => g(f(n));
      export const draw = then(then(Math.abs, (n: number) => n / 2), String);`,
    "wrappers with one interface": `interface Out { line(n: number): void }
      class Scaled implements Out { constructor(private inner: Out) {} line(n: number) { this.inner.line(n * 2); } }
      class Moved implements Out { constructor(private inner: any) {} line(n: number) { this.inner.line(n + 1); } }
      export function draw(out: Out) { new Scaled(new Moved(out)).line(1); }`,
    "a method that makes the next object":
      "class Box { next() { return new Box(); } } export function draw() { new Box().next().next(); }",
    "an override that calls super":
      "class A { run() {} } class B extends A { run() { super.run(); } } export const draw = () => new B().run();",
    namesakes: `class Side { draw() {} } class Box { sides = [new Side()]; draw() { this.sides.forEach((side) => side.draw()); } }
      const push = (xs: number[]) => xs.push(1); export function draw() { new Box().draw(); push([]); }`,
    "a shadowed name": "export function draw() { const draw = () => 1; return draw(); }",
  },
  fails: {
    "calling itself": `export function draw(n: number) {\n if (n > 0) draw(n - 1); ${HERE}\n }`,
    "calling itself once":
      "export const draw = () => twice(true); function twice(again: boolean) { if (again) twice(false); }",
    "two helpers that call each other": `export const draw = (n: number) => odd(n);
      function odd(n: number): void { even(n - 1); }
      function even(n: number): void { if (n) odd(n - 1); } ${HERE}`,
    "a callback": "export function draw(n: number) { [n].forEach(draw); }",
    "a timer": "export function draw() { setTimeout(function again() { setTimeout(again); }); }",
    "a generator":
      "function* all(n: number): Generator<number> { yield* all(n - 1); } export const draw = () => [...all(3)];",
    "a method of another object":
      "class Box { inner?: Box; show() { this.inner?.show(); } } export const draw = () => new Box().show();",
    "a constructor":
      "class Box { inner; constructor(n: number) { this.inner = n ? new Box(n - 1) : null; } } export const draw = () => new Box(3);",
    "a getter":
      "class Box { get all(): Box[] { return [this, ...new Box().all]; } } export const draw = () => new Box().all;",
    "a function handed to itself":
      "export function draw(n: number) { const step = (self: any, k: number) => k && self(self, k - 1); step(step, n); }",
    "functions that make the next one":
      "const from = (n: number): any => () => n && from(n - 1)(); export const draw = from(9);",
    "a variable typed any":
      "let next: any; export function draw(n: number) { next = { go: draw }; next.go(n - 1); }",
    "a stub": 'export function draw() { throw new Error("not implemented"); }',
  },
});
