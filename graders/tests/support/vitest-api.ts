// Uses of Vitest's API in a student's test. Each runs twice: where `N` is 2 it must pass, and where it is 3 it must fail.
export const SOURCE = `export const double = (n: number): number => n * 2;
export const load = async (n: number): Promise<number> => { if (n < 0) throw new RangeError("neg"); return n; };
export const slowly = (n: number, wait = 5): Promise<number> => new Promise((done) => setTimeout(done, wait, n));
export const greet = (n: number): void => console.log("hi", n);
export const now = (): number => Date.now();
export const roll = (): number => Math.random();
export class Box { constructor(public n: number) {} get twice() { return this.n * 2; } read() { return this.n; } }
export function positive(n: number): number { if (n > 0) return n; throw new RangeError("not " + n); }
`;

export const IMPORTS = `import { afterAll, afterEach, aroundAll, aroundEach, assert, assertType, beforeAll, beforeEach, bench, chai, describe,
  expect, expectTypeOf, inject, it, onTestFailed, onTestFinished, should, suite, test, vi } from "vitest";
import * as v from "vitest"; import * as source from "../../src/a.js";
import { Box, double, greet, load, now, positive, roll, slowly } from "../../src/a.js";
const two = () => expect(N).toBe(2);
`;

/** Statements for the body of one async test. */
const BODIES = [
  "expect.soft(N).toBe(2); expect.soft(1).toBe(1);",
  "expect.assertions(N); expect(1).toBe(1); expect(2).toBe(2);",
  "expect.hasAssertions(); if (N === 2) expect(1).toBe(1);",
  "let n = 0; setTimeout(() => (n = N), 2); await expect.poll(() => n, { interval: 2, timeout: N === 2 ? 900 : 20 }).toBe(2);",
  "await expect.poll(async () => N, { interval: 1, timeout: 5 }).not.toBe(3);",
  "await vi.waitFor(two, { interval: 1, timeout: 5 });",
  "await vi.waitUntil(() => N === 2, { interval: 1, timeout: 5 });",
  "await expect(load(N)).resolves.toBe(2);",
  "await expect(load(N - 3)).rejects.toThrow(RangeError);",
  "await expect(() => load(N - 3)).rejects.toMatchObject({ message: 'neg' });",
  "return expect(load(N)).resolves.not.toBe(3);",
  "await Promise.all([expect(load(N)).resolves.toBe(2), expect.soft(load(1)).resolves.toBe(1)]);",
  "expect(slowly(N).then((n) => load(n - 3))).rejects.toThrow('neg');",
  "expect(() => positive(N - 2)).toThrow(/not 0/);",
  "expect(() => positive(N - 2)).toThrowError(new RangeError('not 0'));",
  "expect({ a: [N], b: 'xy' }).toEqual({ a: expect.arrayContaining([2]), b: expect.stringMatching(/x/) });",
  "expect([N, {}, new Box(1)]).toEqual([expect.closeTo(2), expect.anything(), expect.any(Box)]);",
  "expect({ a: N }).toEqual(expect.not.objectContaining({ a: 3 }));",
  "expect([N, N]).toEqual([expect.toBeOneOf([1, 2]), expect.not.toSatisfy((n) => n > 2)]);",
  "expect(N).toEqual(expect.schemaMatching({ '~standard': { version: 1, vendor: '', validate: (value) => value === 2 ? { value } : { issues: [{ message: '' }] } } }));",
  "expect(N).toBeOneOf([2]); expect(N).toSatisfy((n) => n < 3); expect(N).toBeTypeOf('number');",
  "expect(new Map([[1, new Set([N])]])).toStrictEqual(new Map([[1, new Set([2])]]));",
  "expect(new Box(N), 'the box').toHaveProperty('n', 2);",
  "expect.extend({ toBeEven: (n) => ({ pass: n % 2 === 0, message: () => 'odd' }) }); expect(N).toBeEven();",
  "expect.extend({ toBeNear(n, m) { return { pass: this.equals(n, m), message: () => this.utils.printReceived(n) }; } }); expect([N, 1]).toEqual([expect.toBeNear(2), expect.not.toBeNear(2)]);",
  "expect.extend({ toLoad: async (n) => ({ pass: (await load(n)) === 2, message: () => '' }) }); await expect(N).toLoad();",
  "class Odd { constructor(n) { this.n = n; } } expect.addEqualityTesters([(a, b) => a instanceof Odd ? a.n % 2 === b.n % 2 : undefined]); expect(new Odd(N)).toEqual(new Odd(4));",
  "expect(expect.getState().currentTestName).toContain('works'); two();",
  "assert(N === 2);",
  "assert.deepEqual([N], [2]); assert.throws(() => positive(0), RangeError);",
  "expect.assert(N === 2); expect.assert.isOk(1);",
  "expect([1, N]).to.be.an('array').that.includes(2).and.has.length.above(1);",
  "expect(N === 2).to.be.true;",
  "expect({ a: N }).to.have.property('a').that.equals(2);",
  "const spy = vi.fn(); for (let i = 1; i < N; i++) spy(); expect(spy).to.have.been.calledOnce;",
  "if (double(N) !== 4) expect.fail('wrong');",
  "if (double(N) !== 4) expect.unreachable();",
  "if (double(N) !== 4) assert.fail('wrong');",
  "if (double(N) !== 4) throw new Error('wrong');",
  "double(N) === 4 || expect.fail();",
  "switch (double(N)) { case 4: break; default: throw new Error(); }",
  "try { if (double(N) !== 4) throw new Error('sum'); } catch { expect.fail('wrong sum'); }",
  "try { positive(N - 2); } catch { return; } throw new Error('it did not throw');",
  "const same = (a, b) => { if (a !== b) throw new Error(); }; same(double(N), 4);",
  "function stop() { throw new Error(); } if (double(N) !== 4) stop();",
  "await load(2 - N).catch(() => expect.fail());",
  "await load(N - 3).then(() => { throw new Error('it resolved'); }, () => {});",
  "const spy = vi.fn().mockReturnValueOnce(N).mockResolvedValue(1); spy('a'); await spy(); expect(spy).toHaveNthReturnedWith(1, 2); expect(spy).toHaveResolvedWith(1);",
  "const [a, b] = [vi.fn(), vi.fn()]; if (N === 3) b(); a(); b(); expect(a).toHaveBeenCalledBefore(b);",
  "const spy = vi.spyOn(console, 'log').mockImplementation(() => {}); greet(N); expect(spy).toHaveBeenCalledExactlyOnceWith('hi', 2);",
  "vi.stubGlobal('console', { log: vi.fn() }); greet(N); expect(vi.mocked(console.log).mock.calls).toEqual([['hi', 2]]);",
  "vi.spyOn(source, 'double').mockReturnValue(N); expect(source.double(9)).toBe(2);",
  "vi.spyOn(Box.prototype, 'read').mockReturnValue(N); expect(new Box(9).read()).toBe(2);",
  "const box = new Box(9); vi.spyOn(box, 'twice', 'get').mockReturnValue(N); expect(box.twice).toBe(2);",
  "const list = []; const spy = vi.spyOn(list, 'push'); list.push(N); expect(spy).toHaveBeenCalledWith(2);",
  "vi.spyOn(Math, 'random').mockReturnValue(N / 10); expect(roll()).toBe(0.2);",
  "vi.spyOn(Date, 'now').mockReturnValue(N); expect(now()).toBe(2);",
  "const spy = vi.spyOn(globalThis, 'setTimeout'); await slowly(0, N); expect(spy.mock.calls[0][1]).toBe(2);",
  "const box = vi.mockObject(new Box(1)); box.read.mockReturnValue(N); expect(box.read()).toBe(2);",
  "const Fake = vi.fn(class { n = N; }); expect(new Fake().n).toBe(2);",
  "vi.defineHelper(two)();",
  "vi.useFakeTimers(); const ring = vi.fn(); slowly(0, N * 1000).then(ring); await vi.advanceTimersByTimeAsync(2000); expect(ring).toHaveBeenCalled();",
  "vi.useFakeTimers({ now: 0 }); slowly(0, N); vi.runAllTimers(); expect(now()).toBe(2);",
  "vi.setSystemTime(N); expect(now()).toBe(2);",
  "vi.useFakeTimers().setTimerTickMode('nextTimerAsync'); expect(await slowly(N, 60_000)).toBe(2);",
  "vi.resetModules(); const fresh = await import('../../src/a.js'); await vi.dynamicImportSettled(); expect([fresh.Box === Box, N]).toEqual([false, 2]);",
  'expect(new Box(N)).toMatchInlineSnapshot(`\n    Box {\n      "n": 2,\n    }\n  `);',
  'expect({ at: now(), n: N }).toMatchInlineSnapshot({ at: expect.any(Number) }, `\n{\n  "at": Any<Number>,\n  "n": 2,\n}\n`);',
  "expect(() => positive(2 - N)).toThrowErrorMatchingInlineSnapshot(`[RangeError: not 0]`);",
  "await expect(load(N)).resolves.toMatchInlineSnapshot(`2`);",
  "two(); assertType<number>(N); return expectTypeOf(double).parameter(0).toEqualTypeOf<number>();",
  "onTestFailed(({ task }) => task.name); onTestFinished(two);",
];

/** Whole declarations. Where several tests are declared, the last one is the one that fails. */
const DECLARATIONS = [
  "let n; beforeAll(async () => { n = await slowly(N); }); it('a', () => expect(n).toBe(2));",
  "beforeAll(two); it('a', () => expect(1).toBe(1));",
  "let n; beforeAll(({}, suite) => { n = suite.name && N; }); it('a', () => expect(n).toBe(2));",
  "let n; describe('d', () => { afterAll(() => { n = N; }); it('a', () => assert(true)); }); it('b', () => expect(n).toBe(2));",
  "let n; describe('d', () => { beforeAll(() => () => { n = N; }); it('a', () => assert(!n)); }); it('b', () => expect(n).toBe(2));",
  "let n; beforeEach(async () => () => { n = N; }); it('a', () => assert(!n)); it('b', () => expect(n).toBe(2));",
  "beforeEach(() => expect(1).to.equal(1)); it('a', two);",
  "beforeEach((context) => { context.n = N; }); it('a', ({ n }) => expect(n).toBe(2));",
  "afterEach((context) => expect(context.n).toBe(2)); it('a', (context) => { context.n = N; });",
  "let n; aroundEach(async (run) => { n = N; await run(); n = 0; }); it('a', () => expect(n).toBe(2));",
  "aroundEach(async (run, { task }) => { await run(); expect([task.name, N]).toEqual(['a', 2]); }); it('a', () => {});",
  "aroundEach(async (run) => { two(); await run(); }); it('a', () => {});",
  "let n; aroundAll(async (run) => { n = N; await run(); }); it('a', () => expect(n).toBe(2));",
  "let n; test.beforeAll(() => { n = N; }); test.describe('d', () => { test.afterEach(() => {}); test('a', () => expect(n).toBe(2)); });",
  "it.each([1, N])('a %i', (n) => expect(n).toBeLessThan(3), 1000);",
  "it.each([[N, 4]])('a %i', (n, twice) => expect(double(n)).toBe(twice));",
  "it.each([{ n: N }])('a $n', { timeout: 1000 }, ({ n }) => expect(n).toBe(2));",
  "it.each`\n n | twice\n ${N} | ${4}\n`('a $n', ({ n, twice }) => expect(double(n)).toBe(twice));",
  "it.for([[N, 4]])('a', ([n, twice], { expect }) => expect(double(n)).toBe(twice));",
  "describe.each([[N]])('d %i', (n) => { it('a', () => expect(n).toBe(2)); });",
  "describe.for([{ n: N }])('d', ({ n }) => { it('a', () => expect(n).toBe(2)); });",
  "suite('d', async (test) => { const n = await load(N); test('a', () => expect(n).toBe(2)); });",
  "describe.concurrent('d', () => { it.sequential('a', () => assert(true)); it.concurrent.each([N])('b', async (n) => expect(await slowly(n)).toBe(2)); });",
  "it.concurrent('a', async ({ expect }) => { expect.assertions(1); expect(await load(N)).toBe(2); });",
  "describe.shuffle(Box, () => { it(double, two); });",
  "it.fails('a', () => expect(N).toBe(3));",
  "it('a', { fails: true }, () => { positive(N - 2); });",
  "it.skip('a', two); it.todo('b'); it('c'); it.skipIf(true)('d', two); it.runIf(false)('e', two); it('f', { skip: true }, two); it.runIf(true)('g', two);",
  "describe.skip('d', () => { it('a', two); }); describe.todo('e'); describe.skipIf(false)('f', () => { it('b', two); });",
  "it('a', ({ skip }) => { skip('later'); }); it('b', (context) => { context.skip(false); two(); });",
  "describe('d', () => { beforeEach(({ skip }) => skip()); it('a', two); }); describe('e', () => { aroundEach((run, { skip }) => skip()); it('b', two); }); it('c', two);",
  "it('a', async ({ task, annotate, onTestFinished }) => { await annotate('note'); onTestFinished(() => {}); task.meta.n = N; expect([task.name, task.meta.n]).toEqual(['a', 2]); });",
  "let tries = 0; it('a', { retry: 1 }, () => expect(++tries).toBe(N));",
  "let runs = 0; it('a', { repeats: N }, () => expect(++runs).toBeLessThan(4));",
  "it('a', async () => expect(await slowly(1, 30)).toBe(1), N === 2 ? 4000 : 10);",
  "describe('d', { timeout: N === 2 ? 4000 : 10 }, () => { describe('e', () => { it('a', async () => expect(await slowly(1, 30)).toBe(1)); }); });",
  "beforeEach(() => slowly(1, 30), N === 2 ? 4000 : 10); it('a', () => assert(true));",
  "const mine = test.extend({ one: 1, list: [N], box: async ({ list }, use) => { await use(new Box(list[0])); } }); mine('a', ({ box, one }) => expect(box.n * one).toBe(2));",
  "const mine = test.extend({ n: async ({}, use) => { await use(1); two(); } }); mine.for([1])('a', (row, { n }) => expect(n).toBe(row));",
  "let n; const mine = it.extend({ auto: [async ({ task }, use) => { n = task.name && N; await use(0); }, { auto: true }] }); mine('a', () => expect(n).toBe(2));",
  "const mine = test.extend('n', N).extend('box', ({ n }, { onCleanup }) => (onCleanup(() => {}), new Box(n))); mine.beforeEach(({ box }) => { box.n++; }); mine('a', ({ box }) => expect(box.n).toBe(3));",
  "const mine = test.extend({ n: 0 }); describe('d', () => { mine.override({ n: N }); mine('a', ({ n }) => expect(n).toBe(2)); });",
  "v.describe('d', () => { v.beforeAll(() => {}); v.it('a', () => v.expect(v.vi.fn(() => N)()).toBe(2)); });",
];

/** These share a file, each in a `describe` of its own. */
export const IN_A_SUITE: string[] = [
  ...BODIES.map((body) => `it('works', async () => { ${body} });`),
  ...DECLARATIONS,
];

/** These are at the top of a file of their own. */
export const AT_THE_TOP: string[] = [
  `const calls = []; const note = (name) => () => void calls.push(name);
   aroundAll(async (run) => { calls.push("all"); await run(); }); aroundEach(async (run) => { calls.push("each"); await run(); });
   beforeAll(note("before all")); afterAll(note("after all")); beforeEach(() => note("clean")); afterEach(note("after"));
   it("a", () => assert(true)); it("b", () => expect([...calls, N]).toEqual(["all", "before all", "each", "after", "clean", "each", 2]));`,
  "it('a', two); describe.only('d', () => { it('b', two); it.only('c', two); });",
  `let made = 0; const mine = test.extend({ n: [async ({}, use) => use(N + made++), { scope: "file" }] }).extend("m", { scope: "worker" }, () => 1);
   mine.beforeAll(({ n }) => assert(n)); mine("a", ({ m }) => assert(m)); mine("b", ({ n }) => expect(n).toBe(2));`,
  "vi.setConfig({ testTimeout: N === 2 ? 4000 : 10 }); it('a', async () => expect(await slowly(1, 30)).toBe(1));",
];

/** What a student is told, in a check and in a grade, of the body of a test that cannot run. */
export const REFUSED_BODIES: [body: string, reason: string][] = [
  [
    "expect(1).toMatchSnapshot();",
    "toMatchSnapshot cannot be used here. Snapshot files are not handed in. Use toMatchInline",
  ],
  ["await expect('').toMatchFileSnapshot('a');", "toMatchFileSnapshot cannot"],
  ["expect(() => positive(0)).toThrowErrorMatchingSnapshot();", "toThrowErrorMatchingSnapshot cannot"],
  [
    "expect(1).toMatchInlineSnapshot();",
    'an empty toMatchInlineSnapshot() cannot be used here. Run "npm test"',
  ],
  ["expect.addSnapshotSerializer({});", "expect.addSnapshotSerializer cannot"],
  ["expect.setState({});", "expect.setState cannot"],
  ["vi.stubEnv('A', 'b');", "vi.stubEnv cannot"],
  [
    "vi.stubGlobal('prompt', () => '');",
    "vi.stubGlobal for this name cannot be used here. Pass the value in",
  ],
  ["await vi.importActual('../../src/a.js');", "vi.importActual cannot"],
  ["await vi.importMock('../../src/a.js');", "vi.importMock cannot"],
  ["v.vi.doMock('../../src/a.js');", "vi.doMock cannot"],
  ["vi.setConfig({ restoreMocks: true });", "vi.setConfig for anything but time-outs"],
  ["vi.spyOn(Array.prototype, 'push');", "vi.spyOn on a built-in"],
  ["vi.spyOn(Math, 'floor');", "vi.spyOn on a built-in"],
  ["context.signal;", "the test context's signal cannot"],
  ["test.extend({ task: 1 });", "Give the fixture another name"],
  ["test.override({ n: 1 });", "test.override on Vitest's own test"],
  ["chai.expect(1);", "Vitest's chai cannot"],
  ["should();", "Vitest's should cannot"],
  ["bench('a', () => {});", "Vitest's bench cannot"],
  ["inject('job');", "Vitest's inject cannot"],
  ["context();", "Vitest has no done() callback. Make the test async"],
  ["jest.fn();", "jest belongs to Jest"],
  ["expect(new Crate()).toBe(1);", "a name that is not declared"],
  ["it('inner', two);", "A test is declared inside a test"],
  ["expect.poll(() => 1).toBe(1);", "expect.poll is not awaited"],
  ["expect(1).toBeTrue();", "no matcher of this name"],
];

/** The same, for a whole file. */
export const REFUSED_FILES: [text: string, reason: string][] = [
  [
    "describe('d', () => { it('a', () => expect(1).toBe(1)); });",
    '"describe" is used, but not imported. Write import { describe } from "vitest"',
  ],
  ["import { it } from 'vitest'; it('a', () => expect(1).toBe(1));", '"expect" is used, but not imported'],
  [
    "import { describe } from 'vitest'; describe('d', () => { beforeAll(() => {}); });",
    '"beforeAll" is used, but not imported',
  ],
  [
    `${IMPORTS}vi.mock('../../src/a.js'); it('a', two);`,
    "vi.mock is not allowed here, because your tests must run the real code. Pass in a vi.fn()",
  ],
  [`${IMPORTS}vi.hoisted(() => 1); it('a', two);`, "vi.hoisted is not allowed"],
  [`${IMPORTS}it('a', two, { timeout: 10 });`, "Write it(name, options, function)"],
  [`${IMPORTS}beforeAll((context) => {}); it('a', two);`, "give a plain beforeAll or afterAll no parameter"],
  [`${IMPORTS}aroundEach(() => {}); it('a', two);`, "The aroundEach hook does not call"],
  [`${IMPORTS}it.fails('a', () => expect(1).toMatchSnapshot());`, "toMatchSnapshot cannot"],
];
