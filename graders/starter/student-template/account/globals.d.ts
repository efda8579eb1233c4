// What code in src/ may use besides the language itself. Grading uses the instructor's copy of this file.

interface Console {
  assert(condition?: unknown, ...values: unknown[]): void;
  clear(): void;
  count(label?: string): void;
  countReset(label?: string): void;
  debug(...values: unknown[]): void;
  dir(value?: unknown, options?: object): void;
  dirxml(...values: unknown[]): void;
  error(...values: unknown[]): void;
  group(...values: unknown[]): void;
  groupCollapsed(...values: unknown[]): void;
  groupEnd(): void;
  info(...values: unknown[]): void;
  log(...values: unknown[]): void;
  table(rows?: unknown, columns?: readonly string[]): void;
  time(label?: string): void;
  timeEnd(label?: string): void;
  timeLog(label?: string, ...values: unknown[]): void;
  trace(...values: unknown[]): void;
  warn(...values: unknown[]): void;
}

// eslint-disable-next-line no-var -- only a var is also a property of globalThis
declare var console: Console;

declare function structuredClone<T>(value: T, options?: { transfer?: unknown[] }): T;

/** A number in a browser and an object in Node. Code written for either is accepted. */
type TimerHandle = number & { ref(): TimerHandle; unref(): TimerHandle };

declare function setTimeout<A extends unknown[]>(
  run: (...values: A) => void,
  ms?: number,
  ...values: A
): TimerHandle;
declare function setTimeout(run: (value: void) => void, ms?: number): TimerHandle;
declare function setInterval<A extends unknown[]>(
  run: (...values: A) => void,
  ms?: number,
  ...values: A
): TimerHandle;
declare function clearTimeout(timer?: number | null): void;
declare function clearInterval(timer?: number | null): void;
declare function queueMicrotask(run: () => void): void;
