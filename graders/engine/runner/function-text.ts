/** A function's text would give away the reference and the hidden tests. Frameworks need its parameters only. */
export function hideFunctionBodies({ Function: { prototype } }: typeof globalThis): void {
  const sourceOf = Reflect.get(prototype, "toString");
  prototype.toString = function toString(this: () => void): string {
    const source = sourceOf.call(this);
    if (/^class\b/.test(source)) return `class ${this.name} {}`;
    return source.endsWith("{ [native code] }") ? source : `${/^.*?(?:\)|=>)/s.exec(source)?.[0]} {}`;
  };
}
