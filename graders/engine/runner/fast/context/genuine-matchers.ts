import { expect } from "vitest";
import { runtime } from "./runtime.js";

type MakeMatcher = (...values: unknown[]) => { asymmetricMatch: object };

const SCHEMA = { "~standard": { version: 1, vendor: "", validate: (): object => ({}) } };

/** Tells `worker/fake-matchers.ts` of Vitest's own asymmetric matchers, and of those added with `expect.extend`. */
export function vouchForMatchers(): void {
  const added = Reflect.get(globalThis, Symbol.for("asymmetric-matchers-object")) as Record<
    string,
    MakeMatcher
  >;
  const matchers = [
    expect.anything(),
    expect.any(Object),
    expect.arrayContaining([]),
    expect.objectContaining({}),
    expect.stringContaining(""),
    expect.stringMatching(""),
    expect.closeTo(0),
    expect.schemaMatching(SCHEMA),
    ...Object.values(added).map((make) => make()),
  ] as ReturnType<MakeMatcher>[];
  for (const { asymmetricMatch } of matchers) runtime.genuineMatchers.add(asymmetricMatch);
}
