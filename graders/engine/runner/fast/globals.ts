/** The language's own globals: frozen, and open to every file. */
export const LANGUAGE_GLOBALS: readonly string[] =
  `undefined NaN Infinity eval isFinite isNaN parseFloat parseInt
  decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape Object Function Boolean Symbol Number
  BigInt String RegExp Array Map Set WeakMap WeakSet WeakRef FinalizationRegistry Promise Proxy Reflect JSON
  Iterator Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError ArrayBuffer
  SharedArrayBuffer Atomics DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array
  Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array`.split(/\s+/);

/** Made anew for each file run. Tests may spy on them or fake them; `src/` gets views that it cannot change. */
export const FRESH_GLOBALS = [
  "console",
  "Math",
  "Date",
  "Intl",
  "setTimeout",
  "clearTimeout",
  "setInterval",
  "clearInterval",
  "queueMicrotask",
  "structuredClone",
] as const;

/** Vitest's module wrapper has these as parameters. */
export const WRAPPER_PARAMETERS: readonly string[] = [
  "require",
  "module",
  "exports",
  "__filename",
  "__dirname",
];
