import { expect, it } from "vitest";
import { materialOf } from "./material.fixture.js";
import { unlistedMembers } from "./unlisted-members.js";

const STUB = `export class Queue<T> {
  static readonly MOST = 3;
  protected items: T[] = [];
  take(): T | null { throw new Error(); }
  next(): Queue<T> | null { throw new Error(); }
}
export enum Order { OLDEST }
export const sizes: Record<string, number> = {};`;

function symbolsIn(test: string) {
  const found = unlistedMembers(materialOf({ "src/Queue.ts": STUB }), {
    "src/Queue.ts": STUB.replace("take()", "static LEAST = 1; peek() {} take()"),
    "src/helper.ts": "export class Helper { help() {} }",
    "tests/own/Queue.test.ts": `import { expect } from "vitest";
      import { Order, Queue, sizes } from "../../src/Queue.js";
      import { Helper } from "../../src/helper.js";
      const queue = new Queue<number>();
      ${test}`,
  });
  return found.map(({ symbol, location }) => `${symbol} ${location.line}`);
}

it.each([
  ["queue.peek();\nqueue.peek();", ["Queue.peek 5"]],
  ["queue.next()?.peek(); expect(Queue.LEAST).toBe(1);", ["Queue.peek 5", "Queue.LEAST 5"]],
])("finds the student's own members in %j", (test, symbols) => expect(symbolsIn(test)).toEqual(symbols));

it.each([
  "queue.take()?.toFixed(); Queue.MOST.toString(); Queue.name; queue.toString(); queue.constructor;",
  "new Helper().help(); Order.OLDEST; sizes.small; expect(1).not.toBe(2);",
  "class Long extends Queue<string> { items = ['a']; more() { return this.items.length; } } new Long().more();",
])("passes %j", (test) => expect(symbolsIn(test)).toEqual([]));
