import type { Plugin } from "vite";

/** Vitest moves only calls of `vi.mock` above the imports, so Jest's are spelt that way, in as many letters. */
export function standInPlugin(): Plugin {
  return {
    name: "shipshape:stand-in",
    enforce: "pre",
    transform: (code, id) =>
      id.includes("/node_modules/") || !/\bjest\.(un)?mock\(/.test(code)
        ? undefined
        : { code: code.replace(/\bjest(?=\.(un)?mock\()/g, "vi  "), map: null },
  };
}

/** With `?raw` or `?inline`, an import would give a student's test the text of the reference. */
export function noRawSource(): Plugin {
  return {
    name: "shipshape:no-raw-source",
    enforce: "pre",
    transform: (_code, id) =>
      /\.[cm]?[jt]sx?\?(.*&)?(raw|inline|url)\b/.test(id)
        ? 'throw new Error("A test may not read the source code.");'
        : undefined,
  };
}
