// Module hooks that send every import of `node:test` to the wrapped one, which `require` gives.
import type { ResolveHook } from "node:module";

let wrapped = "";

export function initialize(url: string): void {
  wrapped = url;
}

export const resolve: ResolveHook = (specifier, context, next) =>
  specifier === "node:test" ? { url: wrapped, shortCircuit: true } : next(specifier, context);
