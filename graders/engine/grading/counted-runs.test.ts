import { ts } from "ts-morph";
import { describe, expect, it } from "vitest";
import { countWork } from "../analysis/count-work.js";
import { allowedWork, ANY_WORK, WORK_PROBE } from "../model/work.js";
import { WorkCounter } from "../runner/work-counter.js";
import { judgeWork } from "./counted-runs.js";

const SIZE = 1000;
const FACTOR = 20;

function run(text: string, probe?: object) {
  const code = /: any|: number|class A/.test(text)
    ? ts.transpile(text, { target: ts.ScriptTarget.ESNext })
    : text;
  const list = Array.from({ length: SIZE }, (_, index) => (index * 7919) % SIZE);
  return new Function(WORK_PROBE, "a", "s", `${code}; return f(a, s);`)(probe, list, list.join(""));
}

/** Runs a function's body on `a`, a shuffled list, and `s`, a long string. */
function counted(body: string, most: number = ANY_WORK) {
  const text = `function f(a, s) {\n${body}\n}`;
  const { files, sites } = countWork({ "src/f.ts": text });
  const counter = new WorkCounter(most);
  let value;
  try {
    value = run(files["src/f.ts"], counter.probe);
  } catch (error) {
    if (counter.read().units <= most) throw error;
  }
  return { text, written: files["src/f.ts"], value, sites, work: counter.read() };
}

function verdict(body: string, reference: string) {
  const { units } = counted(reference).work;
  const { work, sites } = counted(body, allowedWork(units, FACTOR));
  return judgeWork({ status: "passed", work }, { factor: FACTOR, reference: units }, sites);
}

const ONE_LOOP = "const seen = new Set(); for (const x of a) seen.add(x);";

describe("counted source", () => {
  it.each([
    "const o: any = undefined; return [o?.b.includes(1), o?.includes(1), o?.b[0](), o?.b!.slice(1).length];",
    "const o = { b: [1, 2] }; return [o?.b.includes(2), o.b.indexOf?.(2), o.b['slice'](1), o?.b['at'](0)];",
    "let x, r, o; [x, ...r] = a; ({ x, ...o } = { x: 1, y: 2 }); [[x, ...r]] = [[3, 4]]; return [x, r, o];",
    "const [x, ...r] = new Set(a).values(); for (const [y, ...z] of [[1, 2]]) return [x, r.length, y, z];",
    "outer: for (const x of a) for (;;) if (x > 5) break outer; else continue outer\nlet i = 0; do i++; while (i < 3)\nreturn i",
    "function g() { 'use strict'\n return this; } return[g()].includes(undefined);",
    "class A { constructor(public n = 1) {} #n = 2; find() { return this.#n; } } class B extends A { constructor(private m = 3) { super(); } find() { return super.find() + this.m; } } return new B().find();",
    "const o = { n: 2, apply(x) { return this.n * x; }, call() { return this.n; }, all: [function () { return this.length; }] }; return [o.apply(2), o.call(), o.all[0]()];",
    "const pair = ([x, ...r]: number[], { y, ...o }: any) => ({ x, r, y, o }); return pair([1, 2], { y: 1, z: 2 });",
    "function* g() { yield 1; yield 2; } return [[...g()], new Set(g()), new Map(), Math.max(...g()), { ...null }];",
    "class L extends Array {} return [L.from([1]) instanceof L, [3, 1].some(function (x) { return x > this; }, 2), [0, 1].find(Boolean)];",
    "const r = /\\d/g; r.test(s); return [r.lastIndex, s.match(/1(2)/)?.index, `${s.slice(0, 3)}`, Array(2).fill(0), structuredClone(new Map([[1, [2]]]))];",
  ])("does what the plain source does, on the same lines: %s", (body) => {
    const { text, written, value } = counted(body);
    expect(value).toEqual(run(text));
    expect(written.split("\n")).toHaveLength(text.split("\n").length);
  });

  it("leaves a file that does not parse as broken as it was", () => {
    const { files } = countWork({ "a.js": "for (;;", "b.tsx": "const f = () => ", "c.json": "[1]" });
    expect([files["a.js"], files["c.json"]]).toEqual(["for (;;", "[1]"]);
  });
});

describe("against a reference with one loop", () => {
  it.each([
    "return [...new Set(a)];",
    "return a.map(Number).filter((x) => x >= 0).map((x) => [x, x]).reduce((m, [k, v]) => m.set(k, v), new Map());",
    "const o = {}; for (const x of a) o[x] = true; return Object.entries(o).map(([k]) => k).join(',').split(',');",
    "const r = []; for (const x of a) r.push(String(x).toLowerCase().split('').sort().join(''));",
    "for (const x of a) { a.indexOf(a[0]); a.includes(a[1]); a.slice(0, 2); a.some(Number.isFinite); a.lastIndexOf(a.at(-1)); }",
    "while (a.length) a.splice(-1, 1);",
    "for (let i = 0; i < a.length; i++) a.splice(i, 1, 0);",
    "let at = 0; while ((at = s.indexOf('1', at) + 1));",
    "while (s) { /^x/.test(s); s = s.slice(/^\\d/.exec(s)[0].length); }",
    "const r = /\\d/g; while (r.exec(s));",
    "const index = { indexOf: (x) => x, length: 1e6 }; for (const x of a) index.indexOf(x);",
  ])("passes %s", (body) => expect(verdict(body, ONE_LOOP).status).toBe("passed"));

  it.each([
    ["for (const y of a);", "the loop"],
    ["a.some((y) => y === x)", "the calls of the function"],
    ["a.indexOf(x)", "indexOf"],
    ["a.lastIndexOf(x)", "lastIndexOf"],
    ["a?.includes(x)", "includes"],
    ["a.shift()", "shift"],
    ["r.unshift(x)", "unshift"],
    ["r.splice(0, 0, x)", "splice"],
    ["a.slice(1)", "slice"],
    ["r = r.concat([x])", "concat"],
    ["r = [...r, x]", "the copy made by ..."],
    ["o = { ...o, [x]: 1 }", "the copy made by ..."],
    ["const [y, ...z] = a", "the copy made by ..."],
    ["[, ...r] = a", "the copy made by ..."],
    ["(([y, ...z]) => y)(a)", "the copy made by ..."],
    ["[...a.keys()]", "the copy made by ..."],
    ["Math.max.apply(null, a)", "apply"],
    ["r.push(x); r.sort()", "sort"],
    ["a.reverse()", "reverse"],
    ["a.join()", "join"],
    ["a.toString()", "toString"],
    ["a.filter(Boolean)", "filter"],
    ["a.every(Number.isFinite)", "every"],
    ["s.includes('x')", "includes"],
    ["s.split('x')", "split"],
    ["s.replace('x', '')", "replace"],
    ["/x/.test(s)", "test"],
    ["o[x] = 1; Object.keys(o)", "keys"],
    ["const { keys: all } = Object; all(a)", "all"],
    ["Object.assign({}, a)", "assign"],
    ["new Set(a)", "new Set"],
    ["new Array(a.length)", "new Array"],
    ["Array.from(a)", "from"],
    ["JSON.stringify(a)", "stringify"],
    ["structuredClone({ a })", "structuredClone"],
    ["a['index' + 'Of'](x)", "the call"],
    ["[].indexOf.call(a, x)", "call"],
    ["a.indexOf.bind(a)(x)", "bind"],
    ["Reflect.apply([].indexOf, a, [x])", "apply"],
    ["try { a.indexOf(x) } catch {}", "indexOf"],
    [`const ${WORK_PROBE} = { holder: (_, y) => y }; a.indexOf(x)`, "indexOf"],
  ])("stops %s in a loop, and names the place", (statement, what) => {
    const body = `let r = [], o = {}; for (let x = 0; x < ${SIZE}; x++) {\n${statement}\n}`;
    expect(verdict(body, ONE_LOOP)).toEqual({
      status: "failed",
      runaway: { limit: "work", factor: FACTOR, loop: "src/f.ts:3", what },
    });
  });
});

it("passes a merge sort against the built-in sort, also on sorted input, and stops an insertion sort", () => {
  const fill = "a = Array.from({ length: 1500 }, (_, i) => i);";
  const reference = `${fill} a.sort((x, y) => x - y);`;
  const merging = `${fill} const sort = (b) => { if (b.length < 2) return b;
    const [l, r, out] = [sort(b.slice(0, b.length >> 1)), sort(b.slice(b.length >> 1)), []];
    let i = 0, j = 0; while (i < l.length && j < r.length) out.push(l[i] < r[j] ? l[i++] : r[j++]);
    return [...out, ...l.slice(i), ...r.slice(j)]; }; sort(a);`;
  const inserting = `${fill} for (let i = 1; i < a.length; i++) for (let j = i; j > 0 && a[j - 1] < a[j]; j--) { const t = a[j]; a[j] = a[j - 1]; a[j - 1] = t; }`;
  expect([verdict(merging, reference).status, verdict(inserting, reference).status]).toEqual([
    "passed",
    "failed",
  ]);
});

it("tells a binary search from indexOf, and allows exactly the factor", () => {
  const halving = "for (let n = a.length; n > 0; n >>= 1);";
  expect(verdict("a.indexOf(-1)", halving).status).toBe("failed");
  const turns = (count: number) => `for (let i = 1; i < ${count}; i++);`;
  expect([2000, 2001].map((count) => verdict(turns(count), turns(100)).status)).toEqual(["passed", "failed"]);
});
