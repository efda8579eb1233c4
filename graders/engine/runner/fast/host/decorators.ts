// Decorators and `accessor` fields are sound TypeScript, but Node cannot run them and Vite leaves them in.
import { parse, walk } from "./syntax.js";

export function hasDecorators(code: string): boolean {
  if (!/@|\baccessor\b/.test(code)) return false;
  let found = false;
  walk(parse(code), ({ type }) => !(found ||= /^(Decorator|AccessorProperty)$/.test(type)));
  return found;
}

/** By TypeScript's own compiler, which is large, and so is loaded only for the rare file that needs it. */
export async function withoutDecorators(text: string, id: string): Promise<{ code: string; map: object }> {
  const { ts } = await import("ts-morph");
  const { outputText, sourceMapText = "{}" } = ts.transpileModule(text, {
    compilerOptions: { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ESNext, sourceMap: true },
  });
  return {
    code: outputText.replace(/\/\/# sourceMappingURL=.*$/, ""),
    map: { ...(JSON.parse(sourceMapText) as object), sources: [id], sourcesContent: [text] },
  };
}
