// Decorators and `accessor` fields are valid TypeScript, but Node cannot run them and Vite leaves them in.
import { parse, walk } from "./syntax.js";

type CodeWithMap = { code: string; map: object };

export function hasDecorators(code: string): boolean {
  if (!/@|\baccessor\b/.test(code)) return false;
  let found = false;
  walk(parse(code), ({ type }) => !(found ||= /^(Decorator|AccessorProperty)$/.test(type)));
  return found;
}

/** Compiles with TypeScript itself, which is slow to load and so is imported only when a file needs it. */
export async function withoutDecorators(text: string, id: string, jsx: boolean): Promise<CodeWithMap> {
  const { ts } = await import("ts-morph");
  const options = { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ESNext, sourceMap: true };
  const { outputText, sourceMapText = "{}" } = ts.transpileModule(text, {
    compilerOptions: jsx ? { ...options, jsx: ts.JsxEmit.ReactJSX } : options,
  });
  return {
    code: outputText.replace(/\/\/# sourceMappingURL=.*$/, ""),
    map: { ...(JSON.parse(sourceMapText) as object), sources: [id], sourcesContent: [text] },
  };
}
