import type { TestOptions } from "vitest";

declare module "vitest" {
  interface TaskMeta {
    hint?: string;
  }
}

/** The options of a test that has a hint of its own. Students read it, so it gives away no input. */
export function hint(words: string): TestOptions {
  return { meta: { hint: words } };
}

export const SUBCLASS_HINT = hint(
  "A subclass may replace shape after your constructor has run, with any number of cells anywhere in the square. Read the row of the ship's own orientation each time you need it.",
);

export const KEY_HINT = hint(
  "Two different cells must never get the same key or index. On a large board a component can have two digits, so keep x and y apart, as a coordinate's text does.",
);

export const ONCE_HINT = hint(
  "Return a Set. It compares objects by identity, so it holds two coordinates with the same components unless you prevent that.",
);

export const FRESH_HINT = hint(
  "Build a new set of new coordinates on each call: the caller may change what you return.",
);

export const SAME_POSITION_HINT = hint(
  "Two ships of different shapes can have the same position without touching. Keep both.",
);
