// Jest and Vitest let any object with an `asymmetricMatch` decide a comparison, also one that the code under test returned.
type Matcher = (this: unknown, ...values: unknown[]) => unknown;

const COMPARISON =
  /^to(Equal|StrictEqual|MatchObject|ContainEqual|HaveProperty|.*(Called|Returned|Resolved)With)$/;
const MOST_VALUES = 1000;

/** Looks at the first values only, and calls no getter. */
export function holdsMatcher(received: unknown): boolean {
  const calls =
    typeof received === "function" ? (received as { mock?: { calls?: unknown } }).mock?.calls : undefined;
  const seen = new Set<unknown>([received, calls]);
  for (const value of seen) {
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) continue;
    if ("asymmetricMatch" in value) return true;
    if (seen.size > MOST_VALUES) continue;
    const keys = Array.isArray(value)
      ? Array(Math.min(value.length, MOST_VALUES)).keys()
      : Object.keys(value);
    for (const key of keys) {
      const inner: unknown = Object.getOwnPropertyDescriptor(value, key)?.value;
      if (typeof inner === "object") seen.add(inner);
    }
  }
  return false;
}

export function watchComparisons(
  matchers: object,
  receivedBy: (self: unknown, values: unknown[]) => unknown,
  onFake: () => void,
): void {
  for (const name of Object.getOwnPropertyNames(matchers).filter((each) => COMPARISON.test(each))) {
    const watched = new Proxy(Reflect.get(matchers, name) as Matcher, {
      apply(matcher, self, values: unknown[]) {
        if (holdsMatcher(receivedBy(self, values))) onFake();
        return Reflect.apply(matcher, self, values);
      },
    });
    Reflect.set(matchers, name, watched);
  }
}
